"""word2vec training in plain NumPy, from the settings and the text alone.

It takes nothing from the trainer but the sizes of its panels, which follow the CPU.
"""

import math
from itertools import accumulate

import numpy as np

LANES = 16


def draw(seed, place):
    bits = (int(seed) + int(place) * 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    return (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64 >> 32


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def noise_columns(weights):
    """Walker's method: each word's column is topped up from the largest share that remains."""
    shares = list(weights / weights.sum() * len(weights))
    waiting, other = sorted(range(len(shares)), key=lambda word: -shares[word]), {}
    while len(waiting) > 1:
        needy = waiting.pop(0 if shares[waiting[0]] < 1 else -1)
        other[needy] = waiting[0]
        shares[waiting[0]] -= 1 - shares[needy]
    return [(word, other.get(word, word), share) for word, share in enumerate(shares)]


class PlainWord2vec:
    def __init__(self, settings, tokens, largest_panel):
        self.__dict__.update(settings)
        self.tokens, counts = tokens, np.bincount(tokens[tokens >= 0])
        threshold = self.sample * counts.sum() or np.inf
        self.chances = np.minimum(1, np.sqrt(threshold / counts) + threshold / counts)
        self.noise = noise_columns(counts.astype(float) ** self.ns_exponent)
        kept = counts * self.chances
        chunk_words = max(16, int(kept.sum() / (LANES * 400)))
        self.chunk_tokens = int(chunk_words / max(kept.sum() / counts.sum(), 0.2))
        self.turns = LANES * math.ceil(len(tokens) / LANES / self.chunk_tokens)

        self.is_short = self.method == "skipgram" and chunk_words <= 160

        caution = min(1, 0.025 / self.alpha) ** 1.25
        self.band, sharers = max(1, int(5 * caution)), max(1, int(6 * caution))
        self.sharers = 6 if self.method == "skipgram" or sharers == 6 else sharers
        self.panel = min(self.sharers, largest_panel)
        self.sharers = self.sharers if self.sharers == 6 else self.panel
        self.group = math.ceil(self.negative / math.ceil(self.negative / 5))

        uses = LANES * chunk_words * kept / kept.sum()
        rare = uses[next(i for i, sum_ in enumerate(accumulate(uses)) if sum_ >= 0.75 * sum(uses))]
        outputs = np.minimum(uses, rare)
        inputs = outputs if self.method == "cbow" else uses
        self.limits = [np.clip(8 / u, 1 / LANES, 1) for u in (inputs, outputs)] + [1]

    def train_round(self, model, epoch, first_turn):
        """`model` is inputs, outputs and weights. Return the new one, and each lane's findings."""
        rng = np.random.default_rng([self.seed, 1, epoch])
        seed = int(rng.integers(2**62))
        if self.is_short:
            rounds = rng.permutation(self.turns // LANES)
            order = [LANES * round_ + lane for round_ in rounds for lane in range(LANES)]
        else:
            order = rng.permutation(self.turns)
        copies, found = [], []
        self.users = [np.zeros(len(part), int) for part in model]
        for turn in range(first_turn, first_turn + LANES):
            self.inputs, self.outputs, self.weights = copy = [part.copy() for part in model]
            done = (epoch + turn / self.turns) / self.epochs
            self.rate = self.alpha + (self.min_alpha - self.alpha) * done
            found.append(self.train_chunk(seed, int(order[turn])))
            copies.append(copy)
        limits = [np.where(n > 1, most, 1) for n, most in zip(self.users, self.limits, strict=True)]
        boldness = [1.9 if self.is_short else 1.4] * len(model)
        return list(map(merge, model, zip(*copies, strict=True), limits, boldness)), found

    def train_chunk(self, seed, chunk):
        size = 16 * self.negative
        self.pool, self.drawn = [], 0
        for place in range(chunk * size, (chunk + 1) * size):
            word, other, share = self.noise[draw(seed + 1, 2 * place) * len(self.noise) >> 32]
            is_own = draw(seed + 1, 2 * place + 1) < share * 2**32
            self.pool.append(word if is_own else other)
        if len(self.weights):
            self.weights /= np.sqrt((self.weights**2).sum(axis=0) / (2 * self.window) + 1e-12)

        words, articles, centres = self.read_chunk(seed, chunk)
        self.users[0][words] += 1
        self.users[1][[*words, *self.pool]] += 1
        loss = predictions = trained = 0
        for block in blocks(words, articles, centres):
            shrink = draw(~seed - (chunk << 20), block[0]) * self.window >> 32
            radius = self.window - self.shrink_windows * shrink
            same_article = np.flatnonzero(articles == articles[block[0]])
            windows = {t: [u for u in same_article if 0 < abs(u - t) <= radius] for t in block}
            if windows[block[0]]:
                if self.method == "skipgram":
                    loss += self.skipgram(words, windows, radius)
                    predictions += sum(map(len, windows.values()))
                else:
                    loss += self.cbow(words, windows, learn_weights=trained % 2 == 0)
                    predictions += len(block)
                trained += 1
        return loss, predictions

    def read_chunk(self, seed, chunk):
        """The kept words with their margins, their articles, and the chunk's own among them."""
        tokens, window = self.tokens, self.window
        begin, end = (min(i * self.chunk_tokens, len(tokens)) for i in (chunk, chunk + 1))
        articles = np.cumsum(tokens < 0)
        kept = [
            p for p, w in enumerate(tokens) if w >= 0 and draw(seed, p) < self.chances[w] * 2**32
        ]
        before = [p for p in kept if p < begin and articles[p] == articles[begin - 1]]
        after = [p for p in kept if p >= end and articles[p] == articles[end - 1]]
        places = before[-window:] + [p for p in kept if begin <= p < end] + after[:window]
        centres = [t for t, place in enumerate(places) if begin <= place < end]
        return tokens[places], articles[places], centres

    def skipgram(self, words, windows, radius):
        loss = 0
        for near in range(0, radius, self.band):
            far = min(near + self.band, radius)
            targets = [
                [words[u] for d in range(near + 1, far + 1) for u in (t - d, t + d) if u in window]
                for t, window in windows.items()
            ]
            rows = [self.inputs[words[t]] for t in windows]
            loss += self.train_batch(rows, rows, targets, 2 if 2 * (far - near) > self.band else 1)
        return loss

    def cbow(self, words, windows, learn_weights):
        def weight(t, u):
            return self.weights[u - t + self.window] if len(self.weights) else 1

        means = [
            np.mean([self.inputs[words[u]] * weight(t, u) for u in window], axis=0)
            for t, window in windows.items()
        ]
        steps = np.zeros_like(means)
        loss = self.train_batch(means, steps, [[words[t]] for t in windows], 1)
        for (t, window), step in zip(windows.items(), steps, strict=True):
            for u in window:
                self.inputs[words[u]] += step * weight(t, u)
        if len(self.weights) and learn_weights:
            t = min(windows)
            for u in windows[t]:
                self.weights[u - t + self.window] += 0.375 * steps[0] * self.inputs[words[u]]
        return loss

    def train_batch(self, inputs, sinks, targets, sets):
        """`inputs` and `sinks` are rows, the same ones where a row moves itself."""
        wanted = sets * math.ceil(len(inputs) / self.sharers) * self.negative
        self.drawn = (self.drawn if self.drawn + wanted <= len(self.pool) else 0) + wanted
        drawn = np.reshape(self.pool[self.drawn - wanted : self.drawn], (sets, -1, self.negative))
        groups = [
            one[:, j : j + self.group] for one in drawn for j in range(0, self.negative, self.group)
        ]

        scores = [self.outputs[own] @ x for x, own in zip(inputs, targets, strict=True)]
        loss = sum(np.logaddexp(0, -own).sum() for own in scores)
        for number, group in enumerate(groups):
            negatives = group[np.arange(len(inputs)) // self.sharers]
            products = np.einsum("bd,bjd->bj", inputs, self.outputs[negatives])
            others = [
                [np.sum(np.array(own) != n) for n in row]
                for own, row in zip(targets, negatives, strict=True)
            ]
            loss += (others * np.logaddexp(0, products)).sum() / sets
            if number == 0:
                self.move_targets(inputs, sinks, targets, scores)
            self.move_negatives(
                inputs, sinks, negatives, -self.rate * sigmoid(products) * others / sets
            )
        return loss

    def move_targets(self, inputs, sinks, targets, scores):
        for x, sink, own, own_scores in zip(inputs, sinks, targets, scores, strict=True):
            change = 0
            for target, step in zip(own, self.rate * sigmoid(-own_scores), strict=True):
                change = change + step * self.outputs[target]
                self.outputs[target] += step * x
            sink += change

    def move_negatives(self, inputs, sinks, negatives, steps):
        for b in range(0, len(inputs), self.panel):
            some = slice(b, b + self.panel)
            before = np.array(inputs[some])
            for row, row_steps in zip(negatives[b], steps[some].T, strict=True):
                for sink, step in zip(sinks[some], row_steps, strict=True):
                    sink += step * self.outputs[row]
                self.outputs[row] += row_steps @ before


def blocks(words, articles, centres):
    block = []
    for t in centres:
        if block and (
            len(block) == 6 or words[t] in words[block] or articles[t] != articles[t - 1]
        ):
            yield block
            block = []
        block.append(t)
    if block:
        yield block


def merge(rows, trained, limits, boldness):
    changes = np.array(trained) - rows
    together = changes.sum(axis=0)
    ratios = (changes**2).sum(axis=(0, 2)) / np.maximum((together**2).sum(axis=1), 1e-300)
    return rows + np.minimum(limits, boldness * ratios)[:, None] * together
