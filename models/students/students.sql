-- One row per task whose student answers: how much it read, and how it did on held-out texts.
{{ config(materialized='view') }}

select * exclude (has_probability, handed_back) from {{ ref('teaching') }}
