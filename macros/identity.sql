{#
    Pairs each `position` of `found` with at most one `key` of `known`, and no key twice. Each step
    is a list of columns that must be equal, and takes only what the steps before it left over.
    The first step's columns are unique among those present, so most pair off with no sorting.
#}
{% macro identify(found, known, key, steps) %}
    with paired_0 as (
        select position, {{ key }} from {{ found }}
        inner join (from {{ known }} where is_present) using ({{ steps[0] | join(', ') }})
    )
    {%- for columns in steps %}
        {%- set columns = columns | join(', ') -%}
        {%- set before = 'paired_' ~ loop.index0 -%},

        paired_{{ loop.index }} as materialized (
            select * from {{ before }}
            union all
            select position, {{ key }}
            from (
                select position, {{ columns }},
                    row_number() over (partition by {{ columns }} order by position) as turn
                from {{ found }} anti join {{ before }} using (position)
            )
            inner join (
                select {{ key }}, {{ columns }}, row_number() over (
                    partition by {{ columns }} order by is_present desc, {{ key }}
                ) as turn
                from {{ known }} anti join {{ before }} using ({{ key }})
            ) using ({{ columns }}, turn)
        )
    {%- endfor %}

    select * from paired_{{ steps | length }}
{% endmacro %}

{# When a row stops holding: as the next row of its `key` begins, or never. #}
{% macro valid_to(key) -%}
    lead(valid_from, 1, timestamp '9999-12-31') over (partition by {{ key }} order by build_number)
{%- endmacro %}
