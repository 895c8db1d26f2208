-- One row per task, answerer, document, question and passage that could be asked about.
{{ config(materialized='view') }}

with documents as (select * from {{ ref('documents') }}),

tasks as (select * from {{ ref('tasks') }}),

task_answerers as (select * from {{ ref('task_answerers') }}),

questions as (select * from {{ ref('questions') }}),

passages as (select * from {{ ref('passages') }})

select
    documents.task,
    task_answerers.answerer,
    documents.document_id,
    questions.question_id,
    questions.position,
    passages.start_offset,
    passages.end_offset,
    passages.passage_count,
    passages.passage_hash,
    passages.passage,
    questions.question_hash,
    questions.question,
    task_answerers.answerer_hash,
    task_answerers.is_asked,
    tasks.embedder,
    tasks.passages_per_question,
    coalesce(passages.passage_count > tasks.passages_per_question, false) as is_shortlisted
from documents
inner join tasks on documents.task = tasks.task
inner join task_answerers on documents.task = task_answerers.task
inner join questions on documents.task = questions.task
inner join passages
    on
        documents.text_hash = passages.text_hash
        and task_answerers.passage_characters = passages.passage_characters
