models:
  - name: reason_history
    description: >
      One row per past decision, class and question: the answer and its weight, as they were then.
    config:
      contract: {enforced: true}
      meta: {publish: true, remember: reasons, only_grows: true}
    data_tests:
      - crossexam.grain:
          arguments: {key: [decision_number, class, question_id]}
          config: {where: is_new}
    columns:
      - {name: decision_number, data_type: bigint}
      - {name: class, data_type: varchar}
      - {name: question_id, data_type: varchar}
      - {name: question, data_type: varchar}
      - {name: answer, data_type: varchar}
      - {name: p_yes, data_type: double}
      - {name: contribution, data_type: double}
      - {name: base_value, data_type: double}
      - {name: start_offset, data_type: bigint}
      - {name: end_offset, data_type: bigint}
      - name: by_student
        data_type: boolean
        description: Whether the task's student gave it, in place of the answerer
      - name: is_new
        data_type: boolean
        description: Whether this build added the row
