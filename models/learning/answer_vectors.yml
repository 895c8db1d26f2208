models:
  - name: answer_vectors
    description: >
      One row per task, answerer and document with at least half of its answers, in question
      order.
