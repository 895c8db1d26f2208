models:
  - name: baseline_texts
    description: >
      One row per labelled document with a text, for the baselines that read the text itself.
