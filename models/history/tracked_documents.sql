-- One row per document that a published build has ever held, or this one holds, with the batches
-- in which it and its label arrived. A renamed document is known by its text, and an edited one by
-- its id.
{% set tracked = ['document_id', 'text_hash', 'label', 'batch', 'label_batch', 'is_present'] %}

with build as (select * from {{ ref('this_build') }}),

tasks as (select * from {{ ref('task_history') }} where is_current),

unanswered as (select task, document_id from {{ ref('answer_lists') }} where is_pending),

known as (
    select *, if(is_present, text_hash, null) as present_text
    from {{ source('ledger', 'documents') }}
    qualify build_number = max(build_number) over (partition by document_key)
),

found as (
    select
        tasks.task_key,
        documents.document_id,
        coalesce(documents.text_hash, {{ crossexam.content_hash('documents.document_id') }})
            as text_hash,
        documents.text_hash as present_text,
        documents.label,
        documents.source_label is not null as takes_label_batch,
        -- A document arrives when its answers do: there is nothing to check before that.
        (documents.task, documents.document_id) not in (from unanswered) as takes_batch,
        row_number() over (order by documents.task, documents.position) as position
    from {{ ref('documents') }} as documents
    inner join tasks on documents.task = tasks.task
),

pairs as (
    {{ crossexam.identify('found', 'known', 'document_key', [
        ['task_key', 'document_id', 'text_hash'],
        ['task_key', 'present_text'],
        ['task_key', 'document_id'],
    ]) }}
),

carried as (
    select
        found.*,
        coalesce(
            known.document_key,
            found.position + (select coalesce(max(k.document_key), 0) from known as k)
        ) as document_key,
        if(found.text_hash = known.text_hash, known.batch, null) as batch,
        if(found.takes_label_batch, known.label_batch, null) as label_batch
    from found
    left join pairs on found.position = pairs.position
    left join known on pairs.document_key = known.document_key
),

{% for batch in ['batch', 'label_batch'] %}
    -- A batch has the number of the build that opened it, and is open until it is large enough.
    open_{{ batch }} as (
        select carried.task_key, carried.{{ batch }}
        from carried
        inner join tasks on carried.task_key = tasks.task_key
        cross join build
        where carried.{{ batch }} > tasks.reset_in
        group by carried.task_key, carried.{{ batch }}, build.smallest_batch
        qualify
            count(*) < build.smallest_batch
            and carried.{{ batch }} = max(carried.{{ batch }}) over (partition by carried.task_key)
    ),
{% endfor %}

now as (
    select
        carried.document_key,
        carried.task_key,
        carried.document_id,
        carried.text_hash,
        carried.label,
        {% for batch in ['batch', 'label_batch'] %}
            coalesce(carried.{{ batch }}, if(
                carried.takes_{{ batch }},
                coalesce(open_{{ batch }}.{{ batch }}, build.build_number),
                null
            )) as {{ batch }},
        {% endfor %}
        true as is_present
    from carried
    cross join build
    left join open_batch on carried.task_key = open_batch.task_key
    left join open_label_batch on carried.task_key = open_label_batch.task_key

    union all by name

    select known.* exclude (known.build_number, known.present_text) replace (false as is_present)
    from known anti join pairs using (document_key)
)

select
    now.*,
    build.build_number,
    known.document_id as old_document_id,
    known.label as old_label,
    known.is_present is true as was_present,
    now.text_hash != known.text_hash as is_edited,
    (now.{{ tracked | join(', now.') }})
    is distinct from (known.{{ tracked | join(', known.') }}) as is_new
from now
cross join build
left join known on now.document_key = known.document_key
