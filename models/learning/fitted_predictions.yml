models:
  - name: fitted_predictions
    description: >
      One row per fitted classifier and document.
