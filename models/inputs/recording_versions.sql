-- One row per task: a hash of the files that its recorded answers are read from.
{{ config(materialized='view') }}

select task, hash(task, recordings_digest) as version from {{ ref('loaded_tasks') }}
