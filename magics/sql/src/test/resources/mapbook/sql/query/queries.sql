-- One query a line, on the tables of Shop.

-- Names and spelling
select * from a
from b where k > 2
select 1, 'x', null, 1.50, 2e3, true, 1_000, 12345678901234567890123
select day, time, user, count, value from a where count > 2 and day > '2026-01-15';
select id as year, k as month, count(*) as rows, max(value) "group", from a group by all
SELECT A.ID, "User" FROM a WHERE "COUNT" == 3 /* none */ or k != 1 -- end
select k + 1 as n, n * 2 as m from a where n > 2
select k % 2 as k, count(*) from a group by k
select k % 2 as parity, sum(count) as count from a group by parity having count > 10
select k % 2 as k, count(*) from a group by k having k > 1
select -id as id from a order by id
select -id as id from a order by id + 0
select k, user from a order by all
select * from c order by all desc
select 5 as five, count(*) from a group by five
select k, count(*) from a group by 1 order by 2 desc, 1
select upper(user), count(*) from a group by upper(user) order by count(*), upper(user)
select distinct k, ok from a order by k nulls first, ok desc
select x, y from (values (1, 'a'), (2, 'bcd'), (null, null), (2.5, 'é€')) t(x, y)
select * from (values (date '2026-01-01', 1), (date '2026-01-02', 2 + 3)) t(d, n)
select k, k, id as k from c
select id from a where k isnull or count notnull

-- Numbers
select id, count / 2, count // 2, count % 3, -count, count * price, price * price, price + count, price / 3, value * count, price - value, price % 2 from a
select abs(count), abs(price), abs(value), sign(price), round(price), round(price, 1), round(value, 1), round(count, -1), floor(price), ceil(price), floor(value), ceiling(value), trunc(price, 1), trunc(value) from a
select sqrt(abs(value)), pow(k, 2), exp(k), ln(id), log(id), log2(id), log(2, id), cbrt(count), sin(value), cos(price), atan2(k, id), degrees(pi()), mod(count, 4) from a
select count / k, value / 0, isnan(value / k), isinf(value / k) from a
select greatest(k, count, price), least(k, count), coalesce(k, price, 0), nullif(k, 2), ifnull(user, '?'), if(ok, 1, 2.5) from a
select cast(price as int), value::integer, price::double, value::decimal(9,2), price::decimal(9,1), count::text, price::varchar, value::text, ok::int, k::boolean, day::text, time::varchar from a
select try_cast(user as int), try_cast('12' as int), '2.5'::double, cast('2026-01-02 03:04:05.6' as timestamp), '2026-1-2'::date, 'yes'::boolean, 1e20::text, 1e-5::text, try_cast(price as decimal(3,2)) from a
select sum(id::hugeint * 9000000000000000000), max(id::decimal(38,2) * -9000000000000000000), avg(price::decimal(30,2) * 10000000000000000) from a
select id::hugeint * 1000000000000000000 - 20000000000000000000 as n, count(*) from a group by n order by n desc
select id from a where price > 10 and value < 4.5 and count <> 2.5 and price < value * 100
select id from a where k in (1, 2, 3, 5) and count not in (1, 2, 3, 4, 5) and price between 1 and 20.5
select k in (1, null), k not in (1, 2, 3, 4, null), user in ('tea', 'cup', 'pot', 'Çay'), (k, count) in ((1, 2), (3, 4)), (k, ok) <> (count, null) from a
select case when k > 3 then 'large' when k > 1 then 'mid' end, case k when 1 then 1 when 2 then 2.25 else value end, case when k <> 0 then 10 // k end from a
select ok and k > 2, ok or k > 2, not ok, ok is true, ok is not false, k is distinct from count, k is not distinct from null, ok = true from a
select id from a where k = '3' or '2' = count

-- Text
select upper(user), lower(user), length(user), strlen(user), reverse(user), user || '!' || k, concat(user, k, day), concat_ws('-', user, k, 'x'), md5(user), ascii(user), repeat(user, k), strip_accents(user) from a
select substring(user, k), substr(user, count, k), substring(user, k, count), substring(user from 2 for 2), substring(user for 2), left(user, count), right(user, count), lpad(user, count::int, 'xy'), rpad(user, 6, '.') from a
select trim(user), ltrim(user), rtrim(user), trim(user, 'ta'), trim(both 't' from user), trim(leading 'tg' from user), replace(user, 'e', 'EE'), translate(user, 'teÇ', '12'), chr(65 + k::int) from a
select position('a' in user), strpos(user, 'y'), contains(user, 'ea'), starts_with(user, 't'), ends_with(user, 'a'), split_part(user, 'e', k), split_part(user, 'e', -k), split_part(user, '', count) from a
select user like '%ea', user like '_a%', user not like '%e%e%', user ilike 'TE_', user like '%\_%' escape '\', user like '%!%' escape '!', user like user, user like '', user like '%', user like '%_y' from a
select user like 't%', user like 'tea%', user like 'teapot and more%', user || ' and then é more' like 'tea and then é%', user like 'a\%', user like 'T%' from a
select regexp_matches(user, '^t'), regexp_matches(user, '^t', 'i'), regexp_extract(user, '(\w)e(\w)', 2), regexp_extract(user, '[[:upper:]]'), regexp_replace(user, '(e+)', '<\1>'), regexp_replace(user, 'e*', '-', 'g'), user similar to 't.*', user ~ 'p' from a
select user, count(*) from a where user > 'cup' and user <> 'pot ' group by user order by user desc
select 'it''s', '{x}', '-- no comment', 'a' = 'a ', case when id > 2 then 'a' else 'abc' end || '|' from c

-- Dates and times
select year(day), quarter(day), month(day), week(day), day(day), dayofweek(day), isodow(day), dayofyear(day), yearweek(day), hour(time), minute(time), second(time), epoch(time), epoch_ms(time), dayname(day), monthname(time) from a
select extract(year from day), extract(dow from time), extract(epoch from day), date_part('hour', time), date_trunc('month', day), date_trunc('week', time), date_trunc('quarter', time), date_trunc('hour', time), last_day(day) from a
select day + 1, day - k::int, 2 + day, day - date '2026-01-01', day + interval 1 month, day - interval '2' year, time + interval '90 minutes', time - interval (k) hour, day + interval '1 day 2 hours', day + k * interval 1 week from a
select date_diff('day', day, time), date_diff('month', day, time), datediff('hour', day, time), date_diff('week', day, time), (time - day)::text, epoch(time - day), time - day > interval 40 day, cast(time as date), cast(time as time) from a
select strftime(time, '%Y-%m-%d %H:%M:%S'), strftime(day, '%a %-d %b %y, %j %w'), strptime('2.1.2026', '%d.%m.%Y'), try_strptime(user, '%Y'), strptime('01/Mar/2026:10:15', '%d/%b/%Y:%H:%M'), make_date(2026, k + 1, id % 28 + 1) from a
select time_bucket(interval 15 minute, time), time_bucket(interval 2 month, day), time_bucket(interval 7 day, day) from a
select id from a where time >= '2026-02-28' and time < date '2026-03-01' + 1 and day between '2026-01-01' and '2026-02-28' and day < time and day < current_date + 100000
select id from a where day in ('2026-01-05', '2026-02-01') or time::time > time '12:00:00' or coalesce(day, time) > '2026-03-01'
select k, (max(time) - min(time))::text, epoch(avg(time - day)) from a group by k

-- Groups
select count(*), count(k), sum(k), avg(k), min(user), max(day), sum(price), avg(price), sum(value), avg(value), min(ok) from a
select count(*), count(k), sum(k), avg(price), min(user), median(k), count(distinct k), string_agg(user) from e
select k, count(*) from e group by k
select k, count(distinct user), count(distinct count), sum(distinct count), avg(distinct price), count(*), max(distinct id) from a group by k
select k, count(*) filter (where ok), sum(price) filter (where count > 3), count(distinct user) filter (where id > 9), count_if(ok), sum(ok), bool_and(ok), bool_or(ok) from a group by k
select k, stddev(value), stddev_pop(count), variance(price), var_pop(id), covar_samp(id, value), covar_pop(id, count), corr(id, value), regr_slope(value, id), regr_intercept(value, id), product(value) from a group by k
select k, median(count), median(value), median(price::double), median(user), median(day), quantile_cont(value, 0.9), quantile_disc(count, 0.3), quantile(id, 1), quantile_disc(id, 0) from a group by k
select percentile_cont(0.25) within group (order by value), percentile_disc(0.25) within group (order by count desc), percentile_cont(0.1) within group (order by id desc), mode(id // 30) from a
select k, string_agg(user, ', ' order by id desc), string_agg(distinct user, '|' order by user), string_agg(id), arg_max(user, id), arg_min(day, id), first(user order by id desc), last(count order by id), any_value(user), first(count) from a group by k
select k, ok, count(*), sum(price), grouping(k), grouping(k, ok) from a group by rollup (k, ok)
select k, ok, count(distinct user), median(id) from a group by cube (k, ok) order by grouping(ok, k), k, ok
select k, user, count(*) from a group by grouping sets ((k), (user), (), (k))
select k, count(*) from e group by rollup (k)
select coalesce(user, 'all') as who, count(*) from a group by rollup (user) having user is null or count(*) > 3
select * from (select k, count(*) n from a group by rollup (k)) where k is null
select * from (select count(*) n from a) where 1 = 0
select count(*) from a having count(*) > 100
select n, count(*) from (select k, count(*) n from a group by k) group by n
select sum(price) / sum(count), max(k) - min(k), count() from a

-- Joins
select * from a join b using (k) where k > 2
select k, count(*) from a full join b using (k) group by k order by k
select k, a.id, c.id from c right join a using (k) where k < 4
select * from a left join b using (k, ok) left join c using (k)
select count(*) from a natural join b
select a.id, b.id from a left join b on a.k = b.k and a.count > b.count and b.ok
select a.id, b.id from a right join b on a.k = b.k + 1 and a.ok
select a.id, b.id, a.k, b.k from a full join b on a.k = b.k and a.price < b.price
select a.id, c.id from a full join c on a.count > c.count * 3
select a.id, b.id from a join b on a.k is not distinct from b.k and a.user = b.user
select a.id, b.id from a join b on a.k = b.value or a.price = b.count
select a.id, b.id from a join b on a.k = b.value and a.day <> b.day
select a.id, e.id from a left join e on a.k = e.k
select a.id from a left join b on a.id = b.id where b.id is null
select a.id, t.one from a left join (select k, 1 as one from c) t on a.k = t.k
select count(*) from a, b, c
select a.id, b.id, c.id from a, b, c where a.k = b.k and b.count = c.count and (a.ok and c.k = 1 or a.id > 5 and c.k > 1)
select a.k, sum(a.price * b.count) from a join b on a.k = b.k group by a.k
select x.id, y.id from a x join a y on x.id = y.id + 1 and x.day between y.day - 10 and y.day + 10
select c.id, t.id from c, lateral (select id from a where a.k = c.k order by id desc limit 2) t
select c.id, t.n from c left join lateral (select count(*) n from a where a.k = c.k having count(*) > 5) t on true
select a.id, b.id from a join b on a.k = b.k and b.id > (select min(id) from c where c.k = a.k)
select a.id, b.id from a left join b on a.k = b.k and b.id in (select id from c)

-- Subqueries
select id from a where k in (select k from c)
select id from a where k not in (select k from b)
select id from a where k not in (select k from c where k is not null) or ok
select id, k in (select k from e), k not in (select count from b), (k, count) in (select k, count from b), k in (select k from b where b.ok = a.ok) from a
select id from a where exists (select * from b where b.k = a.k and b.id <> a.id)
select id from a where not exists (select 1 from b where b.count > a.count)
select id, exists (select 1 from e), exists (select 1 from b where b.k = a.k or a.k is null) from a
select id, (select count(*) from b where b.k = a.k), (select max(price) from b where b.k = a.k and b.day < a.day), (select user from b where b.id = a.id) from a
select id from a where (select count(*) from c where c.k = a.k) = 0
select id from a where price > (select avg(price) from a x where x.k = a.k)
select id, (select user from b where b.k = a.k order by id desc limit 1), (select id from e) from a
select id, count > all (select count from c), count <= any (select count from b where b.k = a.k), k = any (select k from c), k <> all (select k from c), k = all (select k from e), k <> any (select k from c) from a
select k, count(*) from a group by k having count(*) > (select count(*) from b where b.k = a.k)
select k, (select count(*) from b where b.k = a.k) from a group by k
select user, k, (select count(*) from b where b.k = a.k) + count(*) from a group by user, k having exists (select 1 from c where c.k = a.k)
select sum((select max(id) from b where b.k = a.k)) from a
select id from a where exists (select 1 from b where b.k = a.k and exists (select 1 from c where c.k = b.k and c.id < a.id))
select id, (select sum(n) from (select count(*) n from b where b.k >= a.k group by b.ok union all select id from c where c.k = a.k)) from a
select id, (select max(r) from (select rank() over (order by count) r from b where b.k = a.k)) from a
select id, (select count(c.id) from b left join c on c.k = b.k and c.id < a.k) from a
select id, (select a.k + 1) from a order by (select count(*) from b where b.k = a.k), id
select x.id from a x join b y on x.k = y.k where exists (select 1 from c where c.id = y.k and c.id < x.id)
with t as (select k, sum(value) s from a group by k) select * from t where s = (select max(s) from t)
with a as (select * from a where k > 2), b(x, y) as (select id, k from a) select * from a join b on id = x
with t as (select id, random() r from a) select count(*) from t x join t y on x.id = y.id where x.r = y.r
select count(*) from (select r, r as s from (select random() r from a) where r < 2) where r = s

-- Sets
select k from a union select count from b
select k, user from a union all select price, 'x' from b union all select null, null
select k, ok from a intersect select k, ok from b
select k from a except select k from c
select k from a intersect all select k from b
select k from a except all select k from b except all select k from c
select k from c union select k from b order by 1 desc limit 3
(select id from a order by id desc limit 2) union all (select count(*) from b)

-- Windows
select id, row_number() over (partition by k order by id), rank() over (order by count), dense_rank() over (order by count desc), percent_rank() over (order by k), cume_dist() over (order by k nulls first), ntile(7) over (order by id) from a
select id, lag(user) over w, lead(count, 2, -1) over w, first_value(user) over w, last_value(user) over w, nth_value(id, 2) over w from a window w as (partition by k order by id)
select id, sum(price) over (), avg(count) over (partition by k), count(*) over (order by k), max(user) over (partition by ok order by day), stddev(value) over (partition by k) from a
select id, sum(count) over (order by id rows between 2 preceding and 1 following), min(value) over (order by id rows between current row and unbounded following), count(k) over (order by id rows between 35 preceding and 2 preceding), avg(value) over (order by id rows 3 preceding) from a
select id, sum(id) over (order by count range between 2 preceding and 1 following), count(*) over (order by price desc range between 1.5 preceding and current row), sum(id) over (order by value range between 1 following and 3 following) from a
select id, count(*) over (order by time range between interval 6 hour preceding and current row), sum(count) over (partition by ok order by day range between interval 7 days preceding and current row) from a
select id, last_value(count ignore nulls) over (order by id), lag(count ignore nulls) over (order by id), first_value(user ignore nulls) over (order by id rows between current row and unbounded following) from a
select id, count(distinct user) over (partition by k), median(count) over (order by id rows 4 preceding), string_agg(id, '-') over (partition by k order by id), count(*) filter (where ok) over (order by id) from a
select k, count(*), 100.0 * count(*) / sum(count(*)) over (), rank() over (order by count(*) desc) from a group by k
select k, id from a qualify row_number() over (partition by k order by id desc) = 1
select k, id, rank() over (partition by k order by price) r from a qualify r <= 2 order by k, r, id
select * from (select id, k, row_number() over (partition by k order by id) n from a) where n < 3 and id > 5
select id, row_number() over () from a
select id, time - lag(time) over (order by time, id) > interval 2 hour from a
select k, ok, sum(sum(count)) over (partition by k order by ok) from a group by k, ok
select sum(k) over (partition by ok) from e

-- Order and limits
select id from a order by price desc, id
select id, user from a order by user nulls first, value desc nulls first, id limit 7 offset 3
select * from a limit 5
select * from a limit 0
select id from a order by id offset 35
select id from a order by id desc fetch first 3 rows only
select k, count(*) n from a group by k order by n desc, k limit 2
select count(*), sum(t.id) from (select * from a order by id desc limit 9) t join b using (k)
select id from (select * from a order by id desc) limit 3

-- Where Calcite by itself would differ, and other corners
select * exclude (time, day), 1 as one from c
select x.* exclude id, y.id from c x join c y using (k)
select 1 as x where false
select count(*) where 1 = 1
select 'two' || chr(10) || '😀\', length('😀é'), substring('😀é😀', 2, 1), '😀' < 'ｚ'
select id from a where k in (1, 2.5, 3.0) or price in (3.47, 1) or value in (1, 2.5, 3, 4, 5)
select ok = 1, ok = 2, k = true, ok = 'true', ok > false from a
select id from a where k between '1' and 2.5 or day between time and '2026-03-10'
select case when ok then day else time end, case when ok then k else price end, case when ok then value else price end, case when ok then null end, coalesce(k, '5'), coalesce(day, '2026-01-01') from a
select case when ok then k else '7' end + 1 from a
select case when ok then k else '07' end from a
select day from a union all select time from b
select k from a union select user from b
select price from a intersect select price::double from b
select 0.1 + 0.2 = 0.3, 1 / 3 * 3, 5 % -3, -5 // 2, 2 * -3, - - 2, 7 - 2 - 1, 2 + 3 * 4 // 5 % 3, 10 // 3 * 3, 10 * 3 // 4, -2::text::int
select 'a' || 1 + 2
select 1 + 2 || 'a'
select 'a' || 2 * 3
select 2 * 3 || 'a'
select k from a group by k order by sum(id) desc limit 3
select distinct k, sum(id) over (partition by k) s from a order by s
select k as x, count(*) from a group by k order by a.k
select count(*) from a group by k order by 1
select count(*) from a group by ()
select k + 1, count(*) from a group by k + 1 having k + 1 > 2
select k, sum(price) s, s * 2 as d from a group by k having d > 100 order by d - s
select sum(null), min(null), count(null), avg(null), null + 1, upper(null), null || 'a', null = null from c
select * from (select 1 as x) t, (select 2 as x) u
select * from a x join (b join c on b.k = c.k) on x.id = b.id
select x.id, b.id, c.id from a x left join (b join c on b.k = c.k) on x.id = b.id
select t.* from (select a.id, b.id from a, b where a.k = b.k) t
select * from (select * from c x join c y on x.id = y.id) t where t.k_1 > 1
select id, (select count(*) from b where b.k = a.k group by b.k) from a
select id, (select sum(b.id + a.id) from b) from a
select id from a where k in (select k from b order by id limit 3) and user = any (select user from c)
select id, sum(id) over (w rows 1 preceding), min(id) over w from a window w as (order by id)
select id, lag(price, 1, 0) over (order by id), lead(day, k::int) over (order by id), first(user) over (order by id), last(user) over (order by id) from a
select id, count(*) over (order by k, id range between current row and unbounded following), sum(id) over (order by user), avg(id) over (order by ok) from a
select round(avg(price), 2), round(sum(value) / 3, 3), round(1234.5678, -2), round(0.285::double, 2), round(avg(k)) from a
select ceil(k / 2), floor(k), ceil(k)::text, floor(k) // 2, trunc(k), sign(k), abs(-k), power(2, k)::int from a
select mode() within group (order by id // 30), listagg(user, ',' order by id) from a
select grouping_id(k, ok), k, ok, count(*) from a group by k, rollup (ok)
select k, ok, sum(id), rank() over (partition by grouping(ok) order by sum(id)) from a group by rollup (k, ok)
select id from a where user = 'tea' and id / 0 > 1 or false
select id from a x where id > all (select id from a y where y.k = x.k and y.id <> x.id)
select 1 from a having 1 = 1
values (1, 'a'), (2, 'b')
select (values (1)), 1 in (values (1), (2))
select first, last, rows, range, filter, over, position, year, escape, interval, "values", timestamp, date from (select 1 as first, 2 as last, 3 as rows, 4 as range, 5 as filter, 6 as over, 7 as position, 8 as year, 9 as escape, 10 as interval, 11 as values, 12 as timestamp, 13 as date)
select user like 't' || '%', user || 'x' like '%ax', 'a' || k = 'a1', user || 'x' in ('teax', 'b'), user || '' between 'a' || 'b' and 'z' || 'z', user || 'x' is null, user not like 'a' || '%' and ok from a
select ok = 1, ok = 2, 0 = ok from a
select decimal '0.06' - 0.01, price between decimal '1.5' and 9 from a
select * from (select k, quantile_disc(id, 0.5), string_agg(user, '-') from a group by k) where k > 1 and false
select k, quantile_cont(value, 0.5) from a group by k having false
select a.user, count(*) from (select k, day from b where day < '2026-02-01') t join a on t.k = a.k group by a.user
select distinct a.user from (select k, day from b where day < '2026-02-01') t join a on t.day = a.day
