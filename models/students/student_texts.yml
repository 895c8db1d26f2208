models:
  - name: student_texts
    description: >
      One row per task with a student, and text of one passage. The answerer is asked about a
      `check`, drawn at random, and a `lesson`, training documents first. The rest is `left` to the
      student.
    data_tests:
      - crossexam.grain:
          arguments: {key: [task, text_hash]}
