{#
    Replaces the snapshot, but only after a whole `dbt build` in which everything passed.
    A model joins the snapshot with `meta: {publish: true}`, or with a name in place of `true`.
    `meta: {remember: TABLE}` adds the new rows of one of our models to that table of the ledger.
    With `only_grows`, those are all that the last snapshot lacks.
#}
{% macro publish(results) %}
    {% if not execute or flags.WHICH != 'build' or flags.EMPTY %}
        {{ return('') }}
    {% endif %}

    {% set passed = results | selectattr('status', 'in', ['success', 'pass', 'warn', 'no-op']) %}
    {% set passed = passed | map(attribute='node.unique_id') | list %}
    {% set tables = [] %}
    {% set remembered = [] %}
    {% set left_out = [] %}
    {% for node in graph.nodes.values() %}
        {% set name = node.config.meta.get('publish') if node.resource_type != 'test' %}
        {% if name %}
            {% set is_ours = node.package_name == 'crossexam' %}
            {% do tables.append({
                'name': node.alias if name is true else name,
                'relation': node.relation_name,
                'is_versioned': is_ours and 'versions' in node.config.meta,
                'only_grows': is_ours and 'only_grows' in node.config.meta,
            }) %}
        {% endif %}
        {% if node.package_name == 'crossexam' and node.resource_type == 'model'
            and node.config.meta.get('remember') %}
            {% do remembered.append([node.config.meta.remember, node.relation_name]) %}
        {% endif %}
        {% if (name or node.package_name == 'crossexam') and node.resource_type != 'operation'
            and node.unique_id not in passed %}
            {% do left_out.append(node.name) %}
        {% endif %}
    {% endfor %}

    {% if left_out or passed | length < results | length %}
        {% do log('crossexam: the snapshot stays as it was, because part of the project '
            ~ 'failed or was not built.', info=true) %}
    {% else %}
        {% do crossexam.drop_stale_features() %}
        select crossexam_publish('{{ tojson([tables, remembered]) | replace("'", "''") }}')
    {% endif %}
{% endmacro %}

{# A removed task would leave its features in the warehouse, and a study its activations. #}
{% macro drop_stale_features() %}
    {% set ours = graph.nodes.values() | selectattr('package_name', '==', 'crossexam') | list %}
    {% set model = ours | selectattr('name', '==', 'documents') | first %}
    {% set current = graph.nodes.values() | map(attribute='alias') | list %}
    {% set stored = run_query(
        "select table_name from duckdb_tables() where database_name = current_database() "
        ~ "and schema_name = '" ~ model.schema ~ "' "
        ~ "and regexp_matches(table_name, '^(features|activations)_')"
    ) %}
    {% for name in stored.columns[0].values() if name not in current %}
        {% do run_query('drop table ' ~ model.schema ~ '.' ~ adapter.quote(name)) %}
    {% endfor %}
{% endmacro %}
