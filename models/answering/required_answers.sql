-- One row per answer that this build needs from an answerer itself, before any student reads.
{{ config(materialized='view') }}

with asked as (select * from {{ ref('task_answerers') }} where is_asked),

left_out as (
    select *, text_hash as passage_hash, 1 as passage_count from {{ ref('student_texts') }}
    where role = 'left'
)

select wanted.* from {{ ref('wanted_answers') }} as wanted
semi join asked using (task)
anti join left_out using (task, answerer, passage_hash, passage_count)
