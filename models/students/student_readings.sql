-- One row per task and text that its student answers and does not hand back.
{{ config(materialized='view') }}

with students as (select * from {{ ref('teaching') }}),

handed_back as (select task, unnest(handed_back)::uuid as text_hash from students)

select task, answerer, text_hash, readings.log_odds, students.has_probability
from {{ ref('student_texts') }} as texts
anti join handed_back using (task, text_hash)
inner join students using (task, answerer)
inner join {{ source('ledger', 'readings') }} as readings using (student_id, text_hash)
where texts.role = 'left' and len(readings.log_odds) > 0
