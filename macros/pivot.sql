{#
    One row per answerer and document of a task, and one column per question: the probability of
    Yes where the answerer gives one, else the verbalizer's number, and NULL with no answer.
    Task names and question ids are checked slugs, so they are safe to write into SQL.
    Under `--empty` no data says which questions are asked, so the `declared` ones stand.
#}
{% macro pivot_features(task, declared) %}
    {%- set questions = ref('crossexam', 'questions') -%}
    {%- set query -%}
        select question_id from {{ questions }} where task = '{{ task }}' order by position
    {%- endset -%}
    {%- set question_ids = declared -%}
    {%- if execute and not flags.EMPTY and load_relation(questions) -%}
        {%- set question_ids = run_query(query).columns[0].values() -%}
    {%- endif -%}

    select
        lists.answerer,
        document_id,
        documents.label,
        documents.split
        {%- for id in question_ids %},
        coalesce(lists.p_yes[{{ loop.index }}], lists.value[{{ loop.index }}]) as "{{ id }}"
        {%- endfor %}
    from {{ ref('crossexam', 'answer_lists') }} as lists
    inner join {{ ref('crossexam', 'documents') }} as documents using (task, document_id)
    where task = '{{ task }}'
    order by lists.answerer, documents.position
{% endmacro %}
