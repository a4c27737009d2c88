-- Everyday reports of a help desk.

-- sources
CREATE TABLE accounts AS
SELECT n AS id, 'account ' || n AS name, (ARRAY['free', 'team', 'business'])[1 + n % 3] AS plan, 'country ' || n % 40 AS country
FROM generate_series(1, :rows / 50) AS n;
ALTER TABLE accounts ADD PRIMARY KEY (id);
CREATE TABLE agents AS SELECT n AS id, 'agent ' || n AS name, 'team ' || n % 12 AS team FROM generate_series(1, 300) AS n;
ALTER TABLE agents ADD PRIMARY KEY (id);
CREATE TABLE tickets (
  id bigint PRIMARY KEY, account_id int NOT NULL, agent_id int, priority text NOT NULL, opened_at timestamptz NOT NULL,
  closed_at timestamptz, rating int);
INSERT INTO tickets
SELECT n, 1 + abs(hashint4(n)) % (:rows / 50), nullif(n % 301, 0), (ARRAY['low', 'normal', 'high', 'urgent'])[1 + n % 4], opened,
  CASE WHEN n % 47 > 0 THEN opened + n % 90 * interval '1 hour' END, nullif(n % 7 % 6, 0)
FROM generate_series(1, :rows) AS n, LATERAL (SELECT now() - (:rows - n) * interval '730 days' / :rows) AS t (opened);
CREATE INDEX ON tickets (account_id);
CREATE INDEX ON tickets (opened_at);
CREATE TABLE replies (id bigint PRIMARY KEY, ticket_id bigint NOT NULL, sent_at timestamptz NOT NULL, minutes numeric(6, 1) NOT NULL);
INSERT INTO replies SELECT id * 2 + n, id, opened_at + (n + 1) * interval '20 minutes', id % 300 / 10.0 FROM tickets, generate_series(0, 1) AS n;
CREATE INDEX ON replies (ticket_id)

-- change
INSERT INTO tickets SELECT id + :round * 1000000000::bigint, account_id, agent_id, priority, now(), NULL, NULL FROM tickets WHERE id % :step = :round AND id <= :rows;
INSERT INTO replies SELECT id * 2, id, now(), 5 FROM tickets WHERE id > :round * 1000000000::bigint;
UPDATE tickets SET closed_at = now(), rating = 4 WHERE id % :step = :round + 100;
UPDATE replies SET minutes = minutes + 1 WHERE id % :step = :round + 100;
DELETE FROM replies WHERE ticket_id % :step = :round + 200;
DELETE FROM tickets WHERE id % :step = :round + 200

-- query tickets-by-day
SELECT opened_at::date AS day, priority, count(*) AS opened, count(closed_at) AS closed FROM tickets GROUP BY 1, 2

-- query busiest-accounts
SELECT a.name, count(*) AS tickets FROM tickets t JOIN accounts a ON a.id = t.account_id GROUP BY a.name ORDER BY tickets DESC, a.name LIMIT 10

-- query last-30-days
SELECT priority, count(*) AS tickets, avg(rating) AS rating FROM tickets WHERE opened_at > now() - interval '30 days' GROUP BY priority

-- query backlog
SELECT t.id, a.name AS account, g.name AS agent, t.priority, t.opened_at
FROM tickets t JOIN accounts a ON a.id = t.account_id LEFT JOIN agents g ON g.id = t.agent_id
WHERE t.closed_at IS NULL

-- query team-scorecard
SELECT g.team, date_trunc('month', t.opened_at) AS month, count(*) FILTER (WHERE rating >= 4) AS happy, round(avg(rating), 2) AS rating,
  avg(closed_at - opened_at) AS time_to_close
FROM tickets t JOIN agents g ON g.id = t.agent_id GROUP BY 1, 2

-- query active-accounts
SELECT date_trunc('month', opened_at) AS month, count(DISTINCT account_id) AS accounts FROM tickets GROUP BY 1

-- query first-reply
SELECT t.id, min(r.sent_at) - t.opened_at AS wait, count(r.id) AS replies FROM tickets t LEFT JOIN replies r ON r.ticket_id = t.id GROUP BY t.id

-- query latest-ticket
SELECT DISTINCT ON (account_id) account_id, id, opened_at, rating FROM tickets ORDER BY account_id, opened_at DESC, id DESC

-- query effort-rollup
SELECT a.plan, a.country, sum(r.minutes) AS minutes
FROM replies r JOIN tickets t ON t.id = r.ticket_id JOIN accounts a ON a.id = t.account_id GROUP BY ROLLUP (a.plan, a.country)

-- query tickets-to-date
SELECT day, opened, sum(opened) OVER (ORDER BY day) AS to_date FROM (SELECT opened_at::date AS day, count(*) AS opened FROM tickets GROUP BY 1) d
