-- One row per task, answerer and document with at least half of its answers, in question order.
{{ config(materialized='view') }}

with students as (select * from {{ ref('student_texts') }} where role = 'left')

select
    task,
    answerer,
    document_id,
    -- A scorecard is fitted before its student is checked, and so to none of the student's texts.
    if(documents.split = 'train' and students.role is not null, 'unlabelled', documents.split)
        as split,
    text_hash::varchar as text_hash,
    documents.unit::varchar as unit,
    -- No job ever sees a test label.
    if(documents.split = 'train', documents.label, null) as label,
    lists.value,
    lists.p_yes
from {{ ref('answer_lists') }} as lists
inner join {{ ref('documents') }} as documents using (task, document_id)
left join students using (task, answerer, text_hash)
where lists.has_enough
