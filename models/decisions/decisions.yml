models:
  - name: decisions
    description: >
      One row per task and document that could be decided: method `crossexam` on the first
      answerer.
    config:
      contract: {enforced: true}
      meta: {publish: true}
    data_tests:
      - crossexam.grain:
          arguments: {key: [task, document_id]}
    columns:
      - {name: task, data_type: varchar}
      - {name: document_id, data_type: varchar}
      - {name: predicted, data_type: varchar}
      - name: score
        data_type: double
        description: P(yes), the probability of the likeliest class, or the value
      - {name: classifier_id, data_type: varchar}
      - name: answers_missing
        data_type: bigint
        description: Questions that had no answer, and so weighed nothing
      - name: confidence
        data_type: double
        description: The stated probability that the decision is right. NULL for regression
      - name: needs_review
        data_type: boolean
        description: Whether it is too unsure for the task's `precision`. NULL if it names none
      - name: by_student
        data_type: boolean
        description: Whether the task's student gave any of its answers, in place of the answerer
