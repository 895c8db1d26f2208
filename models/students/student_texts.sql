-- One row per task with a student, and text of one passage. The answerer is asked about a `check`,
-- drawn at random, and a `lesson`, training documents first. The rest is `left` to the student.
with tasks as (
    select task, answerer, tasks.student, answerers.passage_characters
    from {{ ref('tasks') }} as tasks
    inner join {{ ref('task_answerers') }} as answerers using (task, answerer)
    where tasks.student is not null
),

texts as (
    select
        task,
        tasks.answerer,
        tasks.student.sample as size,
        documents.text_hash,
        bool_or(documents.split = 'train') as is_training
    from {{ ref('documents') }} as documents
    inner join tasks using (task)
    where length(documents.text) <= tasks.passage_characters
    group by all
),

drawn as (
    select *, row_number() over (partition by task order by text_hash) <= size // 4 as is_check
    from texts
)

select
    task,
    answerer,
    text_hash,
    case
        when is_check then 'check'
        when size >= row_number() over (
            partition by task, is_check order by is_training desc, text_hash asc
        ) then 'lesson'
        else 'left'
    end as role
from drawn
