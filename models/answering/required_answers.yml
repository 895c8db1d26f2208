models:
  - name: required_answers
    description: >
      One row per answer that this build needs from an answerer itself, before any student reads.
