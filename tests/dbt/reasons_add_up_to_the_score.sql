-- An explanation that does not add up to its decision must never be published.
with totals as (
    select task, answerer, document_id, class, any_value(base_value) + sum(contribution) as total
    from {{ crossexam.untested_rows(ref('reasons')) }}
    group by all
),

-- Where several classes are predicted, the score is that of the likeliest.
likeliest as (
    select task, answerer, document_id, max(total) as total from totals
    group by all
)

select predictions.*, likeliest.total
from {{ crossexam.untested_rows(ref('predictions')) }} as predictions
inner join {{ ref('tasks') }} as tasks on predictions.task = tasks.task
left join likeliest
    on
        predictions.task = likeliest.task
        and predictions.answerer = likeliest.answerer
        and predictions.document_id = likeliest.document_id
where
    predictions.method = 'crossexam'
    and not coalesce(abs(
        predictions.score
        - if(tasks.kind = 'regression', likeliest.total, 1 / (1 + exp(-likeliest.total)))
    ) < 1e-6 * greatest(1, abs(predictions.score)), false)
