-- One row per answer that a task needs. Of a long document, only the likeliest passages are read.
-- depends_on: {{ ref('ranking') }}
{{ crossexam.versioned_by('wanted_versions') }}

with candidates as not materialized (
    select * exclude (passage, question, is_asked)
    from {{ crossexam.stale_rows(ref('candidate_passages')) }}
),

relevance as (select * from {{ source('ledger', 'relevance') }}),

chosen as (
    select * from candidates
    where not is_shortlisted

    union all

    select candidates.*
    from candidates
    inner join relevance
        on
            candidates.passage_hash = relevance.text_hash
            and candidates.question_hash = relevance.question_hash
            and candidates.embedder = relevance.embedder
    where candidates.is_shortlisted
    qualify candidates.passages_per_question >= row_number() over (
        partition by
            candidates.task, candidates.answerer, candidates.document_id, candidates.question_id
        order by relevance.relevance desc, candidates.start_offset asc
    )
)

select * exclude (embedder, passages_per_question, is_shortlisted) from chosen
