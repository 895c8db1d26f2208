-- One row per task and document: a hash of what decides its predictions. That is its own answers
-- and label, and all that the task's classifiers learn from.
with versions as not materialized (
    select
        task,
        document_id,
        documents.split,
        hash(answered.version, documents.split, documents.label, documents.unit) as version
    from {{ ref('documents') }} as documents
    inner join {{ ref('answer_versions') }} as answered using (task, document_id)
),

lessons as (
    select task, version as lesson from versions where split = 'train'
    union all
    select task, hash(*columns(*)) as lesson from {{ ref('training_vectors') }}
    union all
    select task, hash(*columns(*)) as lesson from {{ ref('tasks') }}
    union all
    select task, hash(answerer, unknown_as) as lesson from {{ ref('task_answerers') }}
),

learned as (select task, {{ crossexam.digest('lesson') }} as digest from lessons group by all)

select task, versions.document_id, hash(versions.version, learned.digest) as version
from versions
inner join learned using (task)
