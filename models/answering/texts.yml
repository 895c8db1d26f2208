models:
  - name: texts
    description: >
      One row per distinct text and the longest passage that an answerer of it takes.
