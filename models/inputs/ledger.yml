sources:
  - name: ledger
    description: What cannot be rebuilt. Jobs add rows to it, and nothing changes or removes them.
    database: ledger
    schema: main
    tables:
      - {name: activations, description: A T5's last decoder layer for each prompt.}
      - {name: answers, description: Every reply and failure by the hashes of what was sent.}
      - {name: audit_answers, description: Answers about changed documents and questions.}
      - {name: audit_errors, description: How well layout and activations predict each label.}
      - {name: audits, description: Each finished audit.}
      - {name: builds, description: Each published build.}
      - {name: check_weights, description: The weight of each readable check in a study.}
      - {name: corrections, description: Labels that the user corrected.}
      - {name: decisions, description: Each published change of a decision.}
      - {name: documents, description: Each published change of a document.}
      - {name: drift_checks, description: What each build's drift checks found.}
      - {name: intervention_tallies, description: Each intervention's hits by bootstrap block.}
      - {name: nli_scores, description: Each arm's score for each item of a study.}
      - {name: probe_tallies, description: Each probe's hits by bootstrap block.}
      - {name: readings, description: What each student answered about each text.}
      - {name: reasons, description: The answers and weights behind each past decision.}
      - {name: relevance, description: How close a passage of a long document is to a question.}
      - {name: repeats, description: Replies to questions that were asked again.}
      - {name: runs, description: Each command that could ask.}
      - {name: spending, description: Tokens and dollars.}
      - {name: studies, description: Each finished study by the hash of its inputs.}
      - {name: tasks, description: Each published change of a task.}
