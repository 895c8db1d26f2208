-- One row per task, answerer, method and document. On the training split they are out of fold.
{{ crossexam.versioned_by('decision_versions') }}

with every_method as (
    select task, answerer, method, document_id, predicted, score, classifier_id
    from {{ ref('fitted_predictions') }}

    union all by name

    select *, 'majority' as method from {{ ref('majority_predictions') }}

    union all by name

    select *, 'zero_shot' as method from {{ ref('zero_shot_predictions') }}
)

select
    every_method.task,
    every_method.answerer,
    every_method.method,
    every_method.document_id,
    documents.split,
    documents.label,
    every_method.predicted,
    every_method.score,
    every_method.classifier_id
from every_method
inner join {{ crossexam.stale_rows(ref('documents')) }} as documents
    on every_method.task = documents.task and every_method.document_id = documents.document_id
