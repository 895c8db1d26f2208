-- One row per task, answerer and document: its answers in question order, and what they lack.
{{ crossexam.versioned_by('answer_versions') }}
{% set fields = ['answer', 'value', 'p_yes', 'start_offset', 'end_offset', 'by_student'] %}

with answers as (select * from {{ crossexam.stale_rows(ref('answers')) }}),

questions as (select * from {{ ref('questions') }}),

gathered as (
    select
        task,
        answers.answerer,
        answers.document_id,
        list_sort(list(struct_pack(questions.position, answers.{{ fields | join(', answers.') }})))
            as listed,
        count(*) filter (answers.status != 'ok') as answers_missing,
        bool_or(answers.status = 'pending') as is_pending,
        -- A sum, so that neither the order nor the ids of the questions count. The ledger keeps it.
        sum(
            md5_number_lower(concat(questions.question_hash, answers.answer, answers.p_yes)) >> 16
        )::bigint as answers_hash
    from answers
    inner join questions using (task, question_id)
    group by all
)

select
    * exclude (listed),
    {%- for field in fields %}
        list_transform(listed, lambda a: a.{{ field }}) as {{ field }},
    {%- endfor %}
    2 * answers_missing <= len(listed) as has_enough
from gathered
