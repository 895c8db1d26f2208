models:
  - name: tasks
    description: >
      One row per task.
    config:
      contract: {enforced: true}
      meta: {publish: true}
    data_tests:
      - crossexam.grain:
          arguments: {key: [task]}
    columns:
      - {name: task, data_type: varchar}
      - name: kind
        data_type: varchar
        description: binary, multiclass, multilabel or regression
      - {name: question, data_type: varchar}
      - {name: answerer, data_type: varchar}
      - {name: metric, data_type: varchar}
      - {name: compare_with, data_type: "varchar[]"}
      - {name: passages_per_question, data_type: bigint}
      - {name: embedder, data_type: varchar}
      - {name: task_group, data_type: varchar}
      - name: precision
        data_type: double
        description: The share of unreviewed decisions of each class that must be right
      - name: discovered
        data_type: boolean
        description: Whether questions were chosen with the help of training labels
      - name: student
        data_type: struct(agreement double, sample bigint)
        description: NULL where the answerer is asked about every document
