-- One row per fitted classifier and document.
{{ config(materialized='view') }}

select
    * exclude (reasons, stored_as, final_predicted),
    'crossexam' as method
from {{ ref('fitted_scorecards') }}

union all by name

select
    * exclude (is_chosen),
    'icet' as method
from {{ ref('fitted_icet') }}
where is_chosen

union all by name

select * exclude (work_hash) from {{ ref('fitted_baselines') }}
