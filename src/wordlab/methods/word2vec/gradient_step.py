"""One step of negative sampling for a batch of inputs: all that skip-gram and CBOW share.

An input x costs ln(1 + e^(-x.o)) for each of its targets o. For each target it also costs
ln(1 + e^(x.n)) for each negative n other than that target. All of an input's targets have the
same negatives, so x.n is worked out once and weighted by their number.

The work is arranged to keep values in registers, since a store costs more than the arithmetic.
Negatives are taken a group at a time and inputs a panel at a time, and the scores of one panel
with one group fill one register.
"""

from typing import NamedTuple

import numpy as np

from wordlab.kernels.jit import inline
from wordlab.kernels.simd import (
    COMPARED,
    REGISTERS,
    WIDTH,
    Pointer,
    Vector,
    address,
    equal_bits,
    fma,
    load,
    lowest_bit,
    places,
    registers,
    rolled,
    splat,
    store,
    sums,
    where_less,
)
from wordlab.kernels.vector_math import logistic
from wordlab.methods.word2vec.fetching import Queue, fetch_one

BATCH = 6  # inputs
MOST_PAIRS = 60  # of an input and a target
LARGEST_GROUP = 5
LARGEST_PANEL = 3 if WIDTH == 16 else 2  # its steps with a group, and its inputs, fit in registers

_CERTAIN = 1e3  # a score that costs nothing, for the places past the last pair

_PAIR_FLOATS, _PANEL_FLOATS = 64, 16  # whole registers of either width
# Where things stand in scratch.
_PRODUCTS = 0  # a register for each target: x * o, not yet summed
_TARGET_STEPS = _PRODUCTS + _PAIR_FLOATS * WIDTH  # a number for each target
_NEGATIVE_STEPS = _TARGET_STEPS + _PAIR_FLOATS  # for each panel: [input, negative]
_WEIGHTS = _NEGATIVE_STEPS + BATCH * _PANEL_FLOATS  # laid out alike
SCRATCH_FLOATS = _WEIGHTS + BATCH * _PANEL_FLOATS


class Batch(NamedTuple):
    """Input b is the row inputs[b], and has the rows targets[bounds[b]:bounds[b + 1]].

    A word moves itself, and has a `shift` of 0. The step of a mean of words is written `shift`
    floats after it.
    """

    inputs: Pointer
    targets: Pointer
    bounds: Pointer
    shift: int


class Rule(NamedTuple):
    matrix: Pointer
    stride: int
    negative: int
    rate: float
    sharers: int  # inputs that have the same negatives: whole panels, or the whole batch
    scratch: Pointer
    panel: int
    group: int
    strip: int
    queue: Queue


class Group(NamedTuple):
    """Up to rule.group negatives of each set. A further set follows each `rule.sharers`."""

    negatives: Pointer
    size: int
    share: np.float32  # of an input's targets, for which these negatives stand


@inline
def train_batch(
    batch: Batch, size: int, pool: Pointer, sets: int, rule: Rule, loss: Vector
) -> Vector:
    """Each input meets `sets` sets of negatives. Return the loss so far."""
    loss = _score_targets(batch, size, rule, loss)
    for_one_set = negatives_for(size, rule)
    share = np.float32(1) / np.float32(sets)
    used = first = 0
    while used < sets * for_one_set:
        group = Group(address(pool, used + first), min(rule.negative - first, rule.group), share)
        loss = _score_negatives(batch, size, group, rule, loss)
        if used + first == 0:  # here, so that no move has to wait for its own scores
            _move_targets(batch, size, rule)
        _move_negatives(batch, size, group, rule)
        first += rule.group
        if first >= rule.negative:
            used, first = used + for_one_set, 0
    return loss


@inline
def negatives_for(size: int, rule: Rule) -> int:
    """What it takes to give each of `size` inputs one set."""
    return (size + rule.sharers - 1) // rule.sharers * rule.negative


@inline
def row_at(rule: Rule, row: int, column: int) -> Pointer:
    return address(rule.matrix, row * rule.stride + column)


@inline
def _score_targets(batch: Batch, size: int, rule: Rule, loss: Vector) -> Vector:
    """For each target, step = rate / (1 + e^(x.o))."""
    strip, products = rule.strip, address(rule.scratch, _PRODUCTS)
    column = 0
    while column < rule.stride:
        b = pair = 0
        while b < size:
            source, x = row_at(rule, batch.inputs[b], column), registers(0.0, strip)
            for k in range(strip):
                x[k] = load(source, k * WIDTH)
            while pair < batch.bounds[b + 1]:
                target = row_at(rule, batch.targets[pair], column)
                # Two sums, so that neither waits for the other.
                even, odd = load(products, pair * WIDTH) if column else splat(0.0), splat(0.0)
                for k in range(strip):
                    even, odd = odd, fma(x[k], load(target, k * WIDTH), even)
                store(products, pair * WIDTH, even + odd)
                pair = rolled(pair + 1)
            b = rolled(b + 1)
        column += strip * WIDTH

    pair, pairs = 0, batch.bounds[size]
    while pair < pairs:
        scores = sums(address(products, pair * WIDTH))
        costs, slopes = logistic(where_less(places(), np.float32(pairs - pair), scores, _CERTAIN))
        store(rule.scratch, _TARGET_STEPS + pair, slopes * rule.rate)
        loss = loss + costs
        pair = rolled(pair + WIDTH)
    return loss


@inline
def _move_targets(batch: Batch, size: int, rule: Rule) -> None:
    """x += step * o and o += step * x, one input after another."""
    strip, column = rule.strip, 0
    at_once = strip if 2 * strip < REGISTERS else (strip + 1) // 2  # x is held twice
    while column < rule.stride:
        if batch.shift:
            _move_sole_targets(batch, size, column, rule)
        else:
            _move_columns(batch, size, column, at_once, rule)
            if at_once < strip:
                _move_columns(batch, size, column + at_once * WIDTH, strip - at_once, rule)
        column += strip * WIDTH


@inline
def _move_sole_targets(batch: Batch, size: int, column: int, rule: Rule) -> None:
    """A mean has one target, so nothing need be held."""
    b = 0
    while b < size:
        source = row_at(rule, batch.inputs[b], column)
        target = row_at(rule, batch.targets[b], column)
        step = splat(rule.scratch[_TARGET_STEPS + b])
        for k in range(rule.strip):
            output = load(target, k * WIDTH)
            store(target, k * WIDTH, fma(step, load(source, k * WIDTH), output))
            store(source, batch.shift + k * WIDTH, fma(step, output, 0.0))
        b = rolled(b + 1)


@inline
def _move_columns(batch: Batch, size: int, column: int, span: int, rule: Rule) -> None:
    b = pair = 0
    while b < size:
        source = row_at(rule, batch.inputs[b], column)
        x, moved = registers(0.0, span), registers(0.0, span)
        for k in range(span):
            x[k] = moved[k] = load(source, k * WIDTH)
        while pair < batch.bounds[b + 1]:
            target = row_at(rule, batch.targets[pair], column)
            step = splat(rule.scratch[_TARGET_STEPS + pair])
            for k in range(span):
                output = load(target, k * WIDTH)
                moved[k] = fma(step, output, moved[k])
                store(target, k * WIDTH, fma(step, x[k], output))
            pair = rolled(pair + 1)
        for k in range(span):
            store(source, k * WIDTH, moved[k])
        b = rolled(b + 1)


@inline
def _score_negatives(batch: Batch, size: int, group: Group, rule: Rule, loss: Vector) -> Vector:
    """For each input and negative, step = -rate * weight / (1 + e^(-x.n))."""
    panel, width = rule.panel, rule.group
    steps, weights = address(rule.scratch, _NEGATIVE_STEPS), address(rule.scratch, _WEIGHTS)
    first = at = 0
    while first < size:
        fetch_one(rule.queue)
        negatives = _negatives_of(group, first, rule)
        inputs, outputs = registers(rule.matrix, panel), registers(rule.matrix, rule.group)
        _point(inputs, panel, address(batch.inputs, first), size - first, rule)
        _point(outputs, rule.group, negatives, group.size, rule)
        products = registers(0.0, 2 * WIDTH)
        column = 0
        while column < rule.stride:
            for j in range(width):
                output = load(outputs[j], column)
                for b in range(panel):
                    at_pair = b * width + j
                    products[at_pair] = fma(load(inputs[b], column), output, products[at_pair])
            column = rolled(column + WIDTH)
        for part in range((panel * width + WIDTH - 1) // WIDTH):
            store(steps, at + part * WIDTH, sums(address(products, part * WIDTH)))
        _weigh(batch, first, size, negatives, group.size, address(weights, at), rule)
        first, at = rolled(first + panel), at + _PANEL_FLOATS

    while at:
        at = rolled(at - _PANEL_FLOATS)
        for part in range((panel * width + WIDTH - 1) // WIDTH):
            weight = load(weights, at + part * WIDTH) * group.share
            costs, slopes = logistic(0.0 - load(steps, at + part * WIDTH))
            store(steps, at + part * WIDTH, slopes * (weight * -rule.rate))
            loss = fma(costs, weight, loss)
    return loss


@inline
def _move_negatives(batch: Batch, size: int, group: Group, rule: Rule) -> None:
    """x += step * n and n += step * x, one panel after another."""
    panel, width = rule.panel, rule.group
    first, at = 0, _NEGATIVE_STEPS
    while first < size:
        fetch_one(rule.queue)
        negatives = _negatives_of(group, first, rule)
        inputs, outputs = registers(rule.matrix, panel), registers(rule.matrix, rule.group)
        _point(inputs, panel, address(batch.inputs, first), size - first, rule)
        _point(outputs, rule.group, negatives, group.size, rule)
        steps = registers(0.0, 2 * WIDTH)
        for pair in range(panel * width):
            steps[pair] = splat(rule.scratch[at + pair])
        column = 0
        while column < rule.stride:
            x, moved = registers(0.0, panel), registers(0.0, panel)
            for b in range(panel):
                x[b], moved[b] = load(inputs[b], column), load(inputs[b], batch.shift + column)
            for j in range(width):
                output = moved_output = load(outputs[j], column)
                for b in range(panel):
                    moved[b] = fma(steps[b * width + j], output, moved[b])
                    moved_output = fma(steps[b * width + j], x[b], moved_output)
                store(outputs[j], column, moved_output)
            for b in range(panel - 1, -1, -1):  # a stand-in must not have the last word
                store(inputs[b], batch.shift + column, moved[b])
            column = rolled(column + WIDTH)
        first, at = rolled(first + panel), at + _PANEL_FLOATS


@inline
def _negatives_of(group: Group, first: int, rule: Rule) -> Pointer:
    return address(group.negatives, np.uint32(first) // np.uint32(rule.sharers) * rule.negative)


@inline
def _point(pointers: Pointer, shape: int, rows: Pointer, count: int, rule: Rule) -> None:
    """The last of the `count` rows stands in for any that are missing, at weight zero."""
    for i in range(shape):
        pointers[i] = row_at(rule, rows[min(i, count - 1)], 0)


@inline
def _weigh(
    batch: Batch,
    first: int,
    size: int,
    negatives: Pointer,
    count: int,
    weights: Pointer,
    rule: Rule,
) -> None:
    """For each input of a panel and each negative, count the input's other targets."""
    width, bounds = rule.group, batch.bounds
    for part in range((rule.panel * width + WIDTH - 1) // WIDTH):
        weight, place = splat(0.0), places() + np.float32(part * WIDTH)
        for b in range(rule.panel):
            targets = bounds[min(first + b + 1, size)] - bounds[min(first + b, size)]
            own = where_less(place, np.float32(b * width + count), np.float32(targets), 0.0)
            weight = where_less(place, np.float32(b * width), weight, own)
        store(weights, part * WIDTH, weight)

    last = min(first + rule.panel, size)
    pair, stop = bounds[first], bounds[last]
    while pair < stop:
        clashes = 0
        for j in range(width):
            clashes |= equal_bits(batch.targets, pair, negatives[min(j, count - 1)])
        clashes &= (1 << min(stop - pair, COMPARED)) - 1
        while clashes:
            clash, b = pair + lowest_bit(clashes), first
            while bounds[b + 1] <= clash:
                b = rolled(b + 1)
            for j in range(width):
                is_target = (j < count) & (negatives[j] == batch.targets[clash])
                weights[(b - first) * width + j] -= np.float32(is_target)
            clashes &= clashes - 1
        pair = rolled(pair + COMPARED)
