-- One row per task and document, with its corrected label and its side of the split.
{{ crossexam.versioned_by('document_versions') }}
{% set test_share = 0.25 %}

with loaded as (select * from {{ crossexam.stale_rows(ref('loaded_documents')) }}),

corrected as (select * from {{ ref('document_versions') }}),

hashed as (
    select
        task,
        document_id,
        loaded.text,
        loaded.group_id,
        loaded.position,
        loaded.label as source_label,
        corrected.label,
        corrected.given,
        {{ crossexam.content_hash('loaded.text') }} as text_hash,
        {{ crossexam.content_hash(crossexam.unit('loaded')) }} as unit,
        corrected.given_side
    from loaded
    inner join corrected using (task, document_id)
),

sided as (
    select
        *,
        coalesce(
            given_side,
            if({{ crossexam.uniform('unit::varchar') }} < {{ test_share }}, 'test', 'train')
        ) as side
    from hashed
)

select
    task,
    document_id,
    text,
    label,
    if(label is null, 'unlabelled', coalesce(given, side)) as split,
    group_id,
    source_label,
    position,
    text_hash,
    unit,
    side
from sided
