-- One row per task: a hash of the files and settings that its documents are read from.
{{ config(materialized='view') }}

select task, hash(task, documents_digest) as version from {{ ref('loaded_tasks') }}
