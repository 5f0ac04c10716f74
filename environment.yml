# conda env create -f environment.yml && conda activate mazeteach && jupyter lab notebooks
# Binder reads this file too.
name: mazeteach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  - anywidget>=0.9.18
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.8
  - numpy>=1.26
  - pillow>=10.1
  - pip
  - pip:
      - --editable .
