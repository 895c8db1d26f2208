models:
  - name: answers
    description: >
      One row per task, answerer, document and question: the roll-up of its passages' answers.
    config:
      contract: {enforced: true}
      meta: {publish: true}
    data_tests:
      - crossexam.grain:
          arguments: {key: [task, answerer, document_id, question_id]}
    columns:
      - {name: task, data_type: varchar}
      - {name: answerer, data_type: varchar}
      - {name: document_id, data_type: varchar}
      - {name: question_id, data_type: varchar}
      - {name: answer, data_type: varchar}
      - name: p_yes
        data_type: double
        description: The probability of Yes, where the answerer gives one
      - name: status
        data_type: varchar
        description: ok, or why there is no answer
      - {name: reason, data_type: varchar}
      - name: value
        data_type: double
        description: The verbalizer's number for the answer
      - name: feature
        data_type: double
        description: p_yes where there is one, else value
      - name: start_offset
        data_type: bigint
        description: First character of the passage, counted from 0
      - name: end_offset
        data_type: bigint
        description: One past its last character
      - name: by_student
        data_type: boolean
        description: Whether the task's student gave it, in place of the answerer
