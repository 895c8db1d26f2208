{#
    What answerers are given: one row per answerer and passage of `wanted`, with its questions.
    A row that `wanted` repeats counts once.
#}
{% macro by_passage(wanted, questions, passages) %}
    select answerer_hash, passage_hash::varchar as text_hash, passages.passage as text, questions
    from (
        with numbered as (
            select *, (row_number() over (order by question_hash))::int as number
            from (select distinct question_hash, question from {{ questions }})
        ),

        {# Passages share a few sets of questions. Gathering the words for each takes gigabytes. #}
        gathered as materialized (
            select answerer_hash, passage_hash, list_sort(list_distinct(list(number))) as numbers
            from {{ wanted }}
            inner join numbered using (question_hash)
            group by all
        ),

        worded as (
            select
                numbers,
                list(
                    {'question_hash': question_hash::varchar, 'question': question} order by number
                ) as questions
            from (select distinct numbers from gathered), unnest(numbers) as _(number)
            inner join numbered using (number)
            group by all
        )

        select answerer_hash, passage_hash, questions from gathered inner join worded using (numbers)
    ) as asked
    inner join (select distinct on (passage_hash) passage_hash, passage from {{ passages }})
        as passages using (passage_hash)
{% endmacro %}
