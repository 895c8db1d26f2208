-- One row per task and document: a hash of what decides which answers it needs.
-- depends_on: {{ ref('ranking') }}
with questions as (
    select task, {{ crossexam.digest() }} as digest from {{ ref('questions') }}
    group by all
),

answerers as (
    select task, {{ crossexam.digest('answerer, fingerprint, passage_characters') }} as digest
    from {{ ref('task_answerers') }}
    group by all
),

tasks as (
    select
        task,
        hash(tasks.embedder, tasks.passages_per_question, questions.digest, answerers.digest)
            as digest
    from {{ ref('tasks') }} as tasks
    inner join answerers using (task)
    left join questions using (task)
),

relevance as (
    select passages.text_hash, {{ crossexam.digest('known') }} as digest
    from {{ ref('passages') }} as passages
    inner join {{ source('ledger', 'relevance') }} as known
        on passages.passage_hash = known.text_hash
    group by all
)

select
    task,
    documents.document_id,
    text_hash,
    hash(task, documents.document_id, text_hash, tasks.digest, relevance.digest) as version
from {{ ref('documents') }} as documents
inner join tasks using (task)
left join relevance using (text_hash)
