models:
  - name: majority_predictions
    description: >
      One row per document of a task that has training labels: the commonest, or the median
      number.
