-- A thread of the starter keeps it within its lag. A read that finds it older refreshes it first.
CREATE INCREMENTAL TABLE revenue WITH (target_lag = '1 second')
AS SELECT customer, count(*) AS orders, sum(cents) AS cents FROM orders GROUP BY customer;
