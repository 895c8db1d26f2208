-- One row per task, answerer and document that the primary or the class questions decide alone.
{{ crossexam.versioned_by('decision_versions') }}

with tasks as (select * from {{ ref('tasks') }}),

questions as (select * from {{ ref('questions') }}),

task_answerers as (select * from {{ ref('task_answerers') }}),

answers as (
    select
        answers.task,
        answers.answerer,
        answers.document_id,
        answers.feature,
        tasks.kind,
        questions.class,
        if(answers.answer = 'unknown', task_answerers.unknown_as, answers.answer) as answer
    from {{ crossexam.stale_rows(ref('answers')) }} as answers
    inner join tasks on answers.task = tasks.task
    inner join task_answerers
        on answers.task = task_answerers.task and answers.answerer = task_answerers.answerer
    inner join questions
        on answers.task = questions.task and answers.question_id = questions.question_id
    where questions.role = if(tasks.kind = 'binary', 'primary', 'class')
),

ranges as (
    select task, min(try_cast(label as double)) as low, max(try_cast(label as double)) as high
    from {{ ref('documents') }}
    where split = 'train'
    group by all
),

by_class as (
    select
        task,
        answerer,
        document_id,
        kind,
        max(feature) as strongest,
        first(class order by feature desc, class asc) as likeliest,
        coalesce(string_agg(class, '|' order by class) filter (answer = 'yes'), '') as affirmed,
        avg(if(class = 'very high', feature, 1 - feature)) as height
    from answers
    where kind != 'binary'
    group by all
    having count(answer) = count(*)
),

scored as (
    select
        by_class.*,
        if(
            by_class.kind = 'regression',
            ranges.low + by_class.height * (ranges.high - ranges.low),
            by_class.strongest
        ) as score
    from by_class
    inner join ranges on by_class.task = ranges.task
)

select task, answerer, document_id, answer as predicted, feature as score
from answers
where kind = 'binary' and answer is not null

union all

select
    task,
    answerer,
    document_id,
    case kind
        when 'multiclass' then likeliest
        when 'multilabel' then affirmed
        else score::varchar
    end as predicted,
    score
from scored
