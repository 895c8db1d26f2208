-- One row per task, answerer and document that a classifier learns from. Documents that were picked
-- for labelling are no fair sample, so a task with some sets its thresholds on `is_usual` ones.
{% set most_usual = 5000 %}

with vectors as not materialized (select * from {{ ref('answer_vectors') }}),

documents as not materialized (select * from {{ ref('documents') }}),

picked as (select task from documents where split = 'train' and source_label is null),

-- With a student, only the documents up to here are sure to have the answerer's own answers.
checked as (
    select task, max(text_hash) as last_hash from {{ ref('student_texts') }}
    where role = 'check'
    group by all
),

candidates as (
    select documents.*
    from documents
    semi join picked using (task)
    left join checked using (task)
    where documents.side = 'train' and (documents.text_hash > checked.last_hash) is not true
),

usual as (
    select task, lists.answerer, document_id
    from {{ ref('answer_lists') }} as lists
    inner join candidates using (task, document_id)
    where lists.has_enough
    qualify {{ most_usual }} >= row_number() over (
        partition by task, lists.answerer
        order by candidates.unit, candidates.text_hash, document_id
    )
)

select vectors.*, true as is_usual from vectors
semi join usual using (task, answerer, document_id)

union all

select vectors.*, false as is_usual from vectors
anti join usual using (task, answerer, document_id)
where vectors.split = 'train'
