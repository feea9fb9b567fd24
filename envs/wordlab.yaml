# What the jobs run in under `snakemake --sdm conda`. A test holds it to requirements.txt.
channels:
  - conda-forge
dependencies:
  - python=3.14
  - gensim=4.4.0
  - pip
  - pip:
      - filelock==4.7.0
      - gdown==7.0.1
      - icu4py==1.2.0
      - jinja2==3.1.6
      - llvmlite==0.50.0
      - matplotlib==3.11.2
      - numba==0.68.1
      - numpy==2.5.5
      - pandas==3.1.2
      - platformdirs==4.16.0
      - psutil==7.2.2
      - pyarrow==27.0.0
      - regex==2027.1.3
      - requests==2.34.2
      - scipy==1.18.1
      - simplemma==2.0.0
      - threadpoolctl==3.8.0
      - tqdm==4.70.2
      - urllib3==2.8.1
      - xopen==2.1.0
