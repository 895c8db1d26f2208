{# Fails for each value of `key` that is on more than one row. #}
{% test grain(model, key) %}
    {%- set columns = key | join(', ') -%}
    {%- set tested = crossexam.untested_rows(model) %}
    -- Hashes come first: grouping millions of whole keys takes several times the memory.
    select {{ columns }}, count(*) as row_count
    from {{ tested }}
    where hash({{ columns }}) in (
        select hash({{ columns }}) as hashed from {{ tested }} group by hashed having count(*) > 1
    )
    group by all
    having count(*) > 1
{% endtest %}
