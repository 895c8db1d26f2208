-- One row per task.
with loaded_tasks as (select * from {{ ref('loaded_tasks') }}),

kinds as (select distinct task, kind from {{ ref('loaded_documents') }})

select
    loaded_tasks.task,
    kinds.kind,
    loaded_tasks.question,
    loaded_tasks.answerers[1].answerer as answerer,
    if(kinds.kind = 'regression', 'mae', loaded_tasks.metric) as metric,
    loaded_tasks.compare_with,
    loaded_tasks.passages_per_question,
    loaded_tasks.embedder,
    loaded_tasks.task_group,
    loaded_tasks.precision,
    loaded_tasks.discovered,
    loaded_tasks.student
from loaded_tasks
inner join kinds on loaded_tasks.task = kinds.task
