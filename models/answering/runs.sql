-- One row per command that could ask, whether it finished or not.
-- depends_on: {{ ref('teaching') }}, {{ ref('asking_again') }}
with runs as (select * from {{ source('ledger', 'runs') }}),

replies as (
    select run_id, status from {{ source('ledger', 'answers') }}
    union all
    select run_id, status from {{ source('ledger', 'repeats') }}
),

asked as (
    select run_id, count(*) as answers_asked, count_if(status != 'ok') as answers_failed
    from replies
    group by all
),

spent as (
    select
        run_id,
        sum(input_tokens) as input_tokens,
        sum(output_tokens) as output_tokens,
        fsum(cost_usd) as cost_usd
    from {{ source('ledger', 'spending') }}
    group by all
)

select
    runs.run_id,
    runs.started_at,
    runs.command,
    coalesce(asked.answers_asked, 0)::bigint as answers_asked,
    runs.answers_reused,
    coalesce(asked.answers_failed, 0)::bigint as answers_failed,
    coalesce(spent.cost_usd, 0) as cost_usd,
    coalesce(spent.input_tokens, 0)::bigint as input_tokens,
    coalesce(spent.output_tokens, 0)::bigint as output_tokens
from runs
left join asked on runs.run_id = asked.run_id
left join spent on runs.run_id = spent.run_id
order by runs.started_at
