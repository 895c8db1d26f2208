models:
  - name: student_readings
    description: >
      One row per task and text that its student answers and does not hand back.
