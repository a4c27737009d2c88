CREATE TABLE public._incremental_adopted_5d4686f6ad_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_adopted_5d4686f6ad_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_appended_278ac2a499_mirror_b2852c (
    id integer NOT NULL,
    amount numeric(9,2),
    _incremental_stamp timestamp without time zone
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_appended_278ac2a499_mirror_b2852c REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_appended_278ac2a499_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_appended_278ac2a499_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_applied_b4267ce93c_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_applied_b4267ce93c_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_batched_8425f902b3_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_batched_8425f902b3_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_compared_c5fc270031_mirror_b2852c (
    id integer NOT NULL,
    customer integer
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_compared_c5fc270031_mirror_b2852c REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_compared_c5fc270031_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_compared_c5fc270031_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_direct_d15690f08a_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_direct_d15690f08a_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_first_seen_519e82fec0_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_first_seen_519e82fec0_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_joined_6b963cc1c2_mirror_b2852c (
    id integer NOT NULL,
    customer integer,
    amount numeric(9,2)
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_joined_6b963cc1c2_mirror_b2852c REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_joined_6b963cc1c2_mirror_dfb56e (
    customer integer NOT NULL,
    region character varying(9)
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_joined_6b963cc1c2_mirror_dfb56e REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_joined_6b963cc1c2_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_joined_6b963cc1c2_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_latest_5e1e2bcac3_mirror_b2852c (
    id integer NOT NULL,
    customer integer
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_latest_5e1e2bcac3_mirror_b2852c REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_latest_5e1e2bcac3_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_latest_5e1e2bcac3_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_logged_7baa99652b_mirror_b2852c (
    id integer NOT NULL,
    customer integer,
    amount numeric(9,2),
    updated_at timestamp without time zone,
    _incremental_stamp timestamp without time zone
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_logged_7baa99652b_mirror_b2852c REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_logged_7baa99652b_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_logged_7baa99652b_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_model_9372c470ee_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_model_9372c470ee_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_overwritten_fb428d788e_mirror_b2852c (
    id integer NOT NULL,
    amount numeric(9,2),
    sold_on date
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_overwritten_fb428d788e_mirror_b2852c REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_overwritten_fb428d788e_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_overwritten_fb428d788e_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_ranked_117924a4b0_mirror_b2852c (
    id integer NOT NULL,
    customer integer
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_ranked_117924a4b0_mirror_b2852c REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_ranked_117924a4b0_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_ranked_117924a4b0_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_sets_82c6db3dbf_mirror_b2852c (
    id integer NOT NULL,
    customer integer,
    amount numeric(9,2)
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_sets_82c6db3dbf_mirror_b2852c REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_sets_82c6db3dbf_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_sets_82c6db3dbf_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_summed_4072ac2186_mirror_b2852c (
    id integer NOT NULL,
    customer integer,
    amount numeric(9,2)
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_summed_4072ac2186_mirror_b2852c REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_summed_4072ac2186_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_summed_4072ac2186_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_summed_4072ac2186_totals (
    _k0 integer,
    _rows bigint,
    _count0 bigint,
    _count1 bigint,
    _sum1 numeric,
    _nan1 bigint
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_summed_4072ac2186_totals REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_unbuilt_fc31b4d727_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_unbuilt_fc31b4d727_state REPLICA IDENTITY FULL;
CREATE TABLE public._incremental_whole_5d5766cf2d_state (
    format integer,
    definition character varying,
    facts character varying
)
WITH (fillfactor='90');
ALTER TABLE ONLY public._incremental_whole_5d5766cf2d_state REPLICA IDENTITY FULL;
CREATE TABLE public.adopted (
    id integer,
    amount numeric(9,2)
);
CREATE TABLE public.appended (
    id integer,
    amount numeric(9,2)
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.appended REPLICA IDENTITY FULL;
CREATE TABLE public.applied (
    id integer,
    amount numeric(9,2)
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.applied REPLICA IDENTITY FULL;
CREATE TABLE public.batched (
    id integer,
    sold_on date,
    amount numeric(9,2)
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.batched REPLICA IDENTITY FULL;
CREATE TABLE public.compared (
    customer integer
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.compared REPLICA IDENTITY FULL;
CREATE TABLE public.customers (
    customer integer NOT NULL,
    region character varying(9)
);
CREATE TABLE public.direct (
    id integer,
    amount numeric(9,2)
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.direct REPLICA IDENTITY FULL;
CREATE TABLE public.versions (
    id integer,
    customer integer,
    amount numeric(9,2),
    sold_on date,
    updated_at timestamp without time zone
);
CREATE VIEW public.ever AS
 SELECT DISTINCT ON (versions.id) versions.id,
    versions.customer,
    versions.amount,
    versions.sold_on,
    versions.updated_at
   FROM public.versions
  ORDER BY versions.id, versions.updated_at DESC;
CREATE VIEW public.expected_adopted AS
 SELECT ever.id,
    ever.amount
   FROM public.ever
UNION ALL
 SELECT 0 AS id,
    (9)::numeric(9,2) AS amount;
CREATE VIEW public.expected_appended AS
 SELECT versions.id,
    versions.amount
   FROM public.versions;
CREATE TABLE public.orders (
    id integer NOT NULL,
    customer integer,
    amount numeric(9,2),
    sold_on date,
    updated_at timestamp without time zone
);
CREATE VIEW public.expected_applied AS
 SELECT orders.id,
    orders.amount
   FROM public.orders;
CREATE VIEW public.expected_batched AS
 SELECT ever.id,
    ever.sold_on,
    ever.amount
   FROM public.ever;
CREATE VIEW public.expected_compared AS
 SELECT orders.customer
   FROM public.orders;
CREATE VIEW public.expected_direct AS
 SELECT ever.id,
    ever.amount
   FROM public.ever;
CREATE VIEW public.expected_first_seen AS
 SELECT DISTINCT ON (versions.id) versions.id,
    versions.amount
   FROM public.versions
  ORDER BY versions.id, versions.updated_at;
CREATE VIEW public.expected_joined AS
 SELECT customers.region,
    min(ever.amount) AS smallest
   FROM (public.ever
     LEFT JOIN public.customers USING (customer))
  GROUP BY customers.region;
CREATE VIEW public.expected_latest AS
 SELECT ever.customer,
    max(ever.id) AS id
   FROM public.ever
  GROUP BY ever.customer;
CREATE VIEW public.expected_logged AS
 SELECT versions.customer,
    versions.amount
   FROM public.versions;
CREATE VIEW public.expected_model AS
 SELECT ever.id,
    ever.amount,
    ever.updated_at
   FROM public.ever;
CREATE VIEW public.expected_overwritten AS
 SELECT ever.sold_on,
    ever.amount
   FROM public.ever;
CREATE VIEW public.expected_ranked AS
 SELECT ever.id,
    row_number() OVER (PARTITION BY ever.customer ORDER BY ever.id) AS place
   FROM public.ever;
CREATE VIEW public.expected_sets AS
 SELECT orders.customer,
    orders.amount
   FROM public.orders;
CREATE VIEW public.expected_summed AS
 SELECT ever.customer,
    count(*) AS n,
    sum(ever.amount) AS total
   FROM public.ever
  GROUP BY ever.customer;
CREATE VIEW public.expected_unbuilt AS
 SELECT orders.id,
    orders.amount
   FROM public.orders;
CREATE VIEW public.expected_whole AS
 SELECT orders.id
   FROM public.orders
  ORDER BY orders.id DESC
 LIMIT 2;
CREATE TABLE public.first_seen (
    id integer,
    amount numeric(9,2)
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.first_seen REPLICA IDENTITY FULL;
CREATE TABLE public.joined (
    region character varying(9),
    smallest numeric
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.joined REPLICA IDENTITY FULL;
CREATE VIEW public.keyless AS
 SELECT orders.customer,
    orders.amount,
    orders.updated_at
   FROM public.orders
  WHERE (orders.id > 0);
CREATE TABLE public.latest (
    customer integer,
    id integer
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.latest REPLICA IDENTITY FULL;
CREATE TABLE public.logged (
    customer integer,
    amount numeric(9,2)
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.logged REPLICA IDENTITY FULL;
CREATE TABLE public.model (
    id integer,
    amount numeric(9,2),
    updated_at timestamp without time zone
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.model REPLICA IDENTITY FULL;
CREATE TABLE public.overwritten (
    sold_on date,
    amount numeric(9,2)
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.overwritten REPLICA IDENTITY FULL;
CREATE TABLE public.ranked (
    id integer,
    place bigint
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.ranked REPLICA IDENTITY FULL;
CREATE TABLE public.sets (
    customer integer,
    amount numeric(9,2)
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.sets REPLICA IDENTITY FULL;
CREATE TABLE public.summed (
    customer integer,
    n bigint,
    total numeric
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.summed REPLICA IDENTITY FULL;
CREATE TABLE public.unbuilt (
    id integer,
    amount numeric(9,2)
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.unbuilt REPLICA IDENTITY FULL;
CREATE TABLE public.whole (
    id integer
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.whole REPLICA IDENTITY FULL;
INSERT INTO public._incremental_adopted_5d4686f6ad_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."adopted" WITH (watermark = updated_at, full_refresh = false, adopt = true)
AS SELECT id, amount FROM orders', 'built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=0ed6c2dc09fb1f104d1ee4578ccd6c28
built.inherited=true
built.logic=d57ee05d6aafe6fa9c3be55c4dfa8562
built.rows=6
built.storage=25b37c6aaa7501aac891225e0bfc349d
last.success=1798918174505
run.0=1798918174505 27 incremental 1 1 0
run.1=1798918173772 40 full 4 0 0 the table was adopted
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.horizon=813
source.0.latest=2024-02-01 00\:00\:00
source.0.name=public.orders
source.0.storage=ba2a98c919bb3d9cb960b2510a0e6381
source.0.tracker=9b1af8cb3d0f2a22b8c65fcc5e08e2da');
INSERT INTO public._incremental_appended_278ac2a499_mirror_b2852c VALUES
	(4, NULL, '2024-02-02 00:00:00'),
	(3, 301.00, '2024-02-03 00:00:00'),
	(5, 5.00, '2024-02-04 00:00:00');
INSERT INTO public._incremental_appended_278ac2a499_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."appended" WITH (watermark = updated_at, strategy = ''append'', full_refresh = false)
AS SELECT id, amount FROM orders', 'built.helpers=c762555f61a6124ce694aa5ba73bd3e3
built.indexes=0d67d28471247e227c1416180b705a59
built.logic=6f6c7fc7dc3e4052f5bc74e8837ddf55
built.rows=6
built.storage=cb067d997025954d835e23ca1000e8be
last.success=1798918174185
run.0=1798918174185 35 incremental 2 0 0
run.1=1798918173317 73 full 4 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.horizon=804
source.0.latest=2024-02-01 00\:00\:00
source.0.name=public.orders
source.0.storage=ba2a98c919bb3d9cb960b2510a0e6381
source.0.tracker=append');
INSERT INTO public._incremental_applied_b4267ce93c_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."applied" WITH (watermark = updated_at, deletes = ''apply'')
AS SELECT id, amount FROM orders', 'built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=70df3290ee131d58a0f105e7d8ba9eb9
built.logic=d57ee05d6aafe6fa9c3be55c4dfa8562
built.rows=4
built.storage=46d2a0f64088baf91e9af1524d4703cb
last.success=1798918173910
run.0=1798918173910 32 incremental 1 1 1
run.1=1798918172715 26 full 4 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.horizon=798
source.0.latest=2024-02-01 00\:00\:00
source.0.name=public.orders
source.0.storage=ba2a98c919bb3d9cb960b2510a0e6381
source.0.tracker=9b1af8cb3d0f2a22b8c65fcc5e08e2da');
INSERT INTO public._incremental_batched_8425f902b3_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."batched" WITH (lookback = 0, event_time = sold_on, batch_size = ''month'', full_refresh = false)
AS SELECT id, sold_on, amount FROM orders', 'built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=46bed9d28b68bd7afe49ede15b6a4d53
built.logic=609361f140f3e89d9ba92538346c4ca9
built.rows=5
built.storage=d7ccfb698e363c959c9cee02e51f3efa
last.success=1798918174417
run.0=1798918174417 18 incremental 1 1 0
run.1=1798918173603 74 full 4 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.bound=2024-02-01
source.0.high=2024-02-01
source.0.horizon=809
source.0.latest=2024-02-01
source.0.name=event_time
source.0.storage=b2852c9ff2f8f54c572abd003c862e07\:cfc80c3dd4e9051b754d3006094f14d2
source.0.tracker=8469fb8162436308e4e9b3f49157c960');
INSERT INTO public._incremental_compared_c5fc270031_mirror_b2852c VALUES
	(2, 2),
	(3, 1),
	(4, NULL),
	(5, 2);
INSERT INTO public._incremental_compared_c5fc270031_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."compared" WITH (full_refresh = false)
AS SELECT customer FROM orders', 'built.helpers=4f1af2cadd3548a4b50b4528c10d7e33
built.indexes=d539a254c02c67ed024945499ae9322e
built.logic=e8d91156d1cfa44cafdd74573b091671
built.rows=4
built.storage=2a19d4af802b066a43f15fd48449afcc
last.success=1798918173945
run.0=1798918173945 37 incremental 1 0 1
run.1=1798918172749 70 full 4 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.horizon=799
source.0.name=public.orders
source.0.rows=4
source.0.storage=ba2a98c919bb3d9cb960b2510a0e6381
source.0.tracker=compare');
INSERT INTO public._incremental_direct_d15690f08a_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."direct" WITH (watermark = updated_at, full_refresh = false)
AS SELECT id, amount FROM orders', 'built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=3dd8d6890db5fed845b7e4db0c9d65d3
built.logic=d57ee05d6aafe6fa9c3be55c4dfa8562
built.rows=5
built.storage=cf2749b958ab9eb6caecd79e87c4375f
last.success=1798918173822
run.0=1798918173822 59 incremental 1 1 0
run.1=1798918172370 331 full 4 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.horizon=797
source.0.latest=2024-02-01 00\:00\:00
source.0.name=public.orders
source.0.storage=ba2a98c919bb3d9cb960b2510a0e6381
source.0.tracker=9b1af8cb3d0f2a22b8c65fcc5e08e2da');
INSERT INTO public._incremental_first_seen_519e82fec0_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."first_seen" WITH (watermark = updated_at, strategy = ''append'', unique_key = id)
AS SELECT id, amount FROM orders', 'built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=df7771afe75aa6b0d74241bb5a48743e
built.logic=aa43e7388e2bfb63ffc49e323bc88fbb
built.rows=5
built.storage=882d03bfd0923e70eed7ffb653d66453
last.success=1798918174274
run.0=1798918174274 21 incremental 1 0 0
run.1=1798918173488 28 full 4 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.horizon=806
source.0.latest=2024-02-01 00\:00\:00
source.0.name=public.orders
source.0.storage=ba2a98c919bb3d9cb960b2510a0e6381
source.0.tracker=append');
INSERT INTO public._incremental_joined_6b963cc1c2_mirror_b2852c VALUES
	(1, 1, 1.50),
	(2, 2, 20.00),
	(4, NULL, NULL),
	(3, 1, 301.00),
	(5, 2, 5.00);
INSERT INTO public._incremental_joined_6b963cc1c2_mirror_dfb56e VALUES
	(1, 'north'),
	(2, 'it''s \ é');
INSERT INTO public._incremental_joined_6b963cc1c2_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."joined" WITH (full_refresh = false)
REFRESH ON CHANGES IN ("orders" WITH (watermark = updated_at), "customers")
AS SELECT region, min(amount) AS smallest FROM orders LEFT JOIN customers USING (customer) GROUP BY region', 'built.helpers=fb3b298ec13c7c3ce5884187017eddea
built.indexes=6566450f7b75f58e54fc02d44dbde8e1
built.logic=91b4dfee53ebe45430c5f87339b2fcf9
built.rows=3
built.storage=64b51624641b2fa49ec9f61b40ae1391
last.success=1798918174033
run.0=1798918174033 60 incremental 0 1 0
run.1=1798918173043 103 full 3 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.horizon=801
source.0.name=public.customers
source.0.rows=2
source.0.storage=c2818fc71f377993481b4699539bf542
source.0.tracker=compare
source.1.bound=2024-02-01 00\:00\:00
source.1.high=2024-02-04 00\:00\:00
source.1.horizon=801
source.1.latest=2024-02-01 00\:00\:00
source.1.name=public.orders
source.1.storage=ba2a98c919bb3d9cb960b2510a0e6381
source.1.tracker=9b1af8cb3d0f2a22b8c65fcc5e08e2da');
INSERT INTO public._incremental_latest_5e1e2bcac3_mirror_b2852c VALUES
	(1, 1),
	(2, 2),
	(3, 1),
	(4, NULL),
	(5, 2);
INSERT INTO public._incremental_latest_5e1e2bcac3_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."latest" WITH (watermark = updated_at, unique_key = customer, latest_by = id, full_refresh = false)
AS SELECT customer, id FROM orders', 'built.helpers=8d48f8be1c976f73a0a58f7be3f099ab
built.indexes=9919d91ef2f31161f0f96d1ba250b826
built.logic=0c9755d83a12ae94449746633bcc9eb6
built.rows=3
built.storage=cc529654535da29ff70b790e9115726e
last.success=1798918174143
run.0=1798918174143 35 incremental 0 1 0
run.1=1798918173252 52 full 3 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.horizon=803
source.0.latest=2024-02-01 00\:00\:00
source.0.name=public.orders
source.0.storage=ba2a98c919bb3d9cb960b2510a0e6381
source.0.tracker=9b1af8cb3d0f2a22b8c65fcc5e08e2da');
INSERT INTO public._incremental_logged_7baa99652b_mirror_b2852c VALUES
	(4, NULL, NULL, '2024-02-02 00:00:00', '2024-02-02 00:00:00'),
	(3, 1, 301.00, '2024-02-03 00:00:00', '2024-02-03 00:00:00'),
	(5, 2, 5.00, '2024-02-04 00:00:00', '2024-02-04 00:00:00');
INSERT INTO public._incremental_logged_7baa99652b_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."logged" WITH (watermark = updated_at, strategy = ''append'')
AS SELECT customer, amount FROM keyless', 'built.helpers=33778d726e4999532bada1bc2b770ba1
built.indexes=0d67d28471247e227c1416180b705a59
built.logic=c0487a185a9e33ddfd8601c95db4f916
built.rows=6
built.storage=1b64eae03745d6befd879b89242044b3
last.success=1798918174223
run.0=1798918174223 48 incremental 2 0 0
run.1=1798918173399 81 full 4 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.horizon=805
source.0.latest=2024-02-01 00\:00\:00
source.0.name=public.orders
source.0.storage=ba2a98c919bb3d9cb960b2510a0e6381
source.0.tracker=append');
INSERT INTO public._incremental_model_9372c470ee_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."model"
AS {{ config(materialized=''incremental'', unique_key=''id'', full_refresh=false) }}
SELECT id, amount, updated_at FROM {{ ref(''orders'') }}
{% if is_incremental() %} WHERE updated_at > (SELECT max(updated_at) FROM {{ this }}) {% endif %}', 'built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=2602c26977e5c1fb5267505f36a0be15
built.logic=a8bf1c11f1c7e842f928882a1e96efb0
built.rows=5
built.storage=b41e98a4d156db34f9c5aa8f4616cfc3
last.success=1798918174438
run.0=1798918174438 34 incremental 1 1 0
run.1=1798918173690 48 full 4 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content');
INSERT INTO public._incremental_overwritten_fb428d788e_mirror_b2852c VALUES
	(1, 1.50, '2024-01-01'),
	(2, 20.00, '2024-01-01'),
	(4, NULL, '2024-02-01'),
	(3, 301.00, '2024-02-01'),
	(5, 5.00, '2024-02-04');
INSERT INTO public._incremental_overwritten_fb428d788e_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."overwritten" WITH (watermark = updated_at, partition_by = sold_on, full_refresh = false)
AS SELECT sold_on, amount FROM orders', 'built.helpers=da914a3aa09947fa1112411309456641
built.indexes=aa644851ff827ef405c57b94c3afdb95
built.logic=98a5707a917da512e8e60b91ccec7851
built.rows=5
built.storage=195028f6da083593e48d3ea27de9835a
last.success=1798918174367
run.0=1798918174367 45 incremental 2 0 1
run.1=1798918173561 34 full 4 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.horizon=808
source.0.latest=2024-02-01 00\:00\:00
source.0.name=public.orders
source.0.storage=ba2a98c919bb3d9cb960b2510a0e6381
source.0.tracker=9b1af8cb3d0f2a22b8c65fcc5e08e2da');
INSERT INTO public._incremental_ranked_117924a4b0_mirror_b2852c VALUES
	(1, 1),
	(2, 2),
	(3, 1),
	(4, NULL),
	(5, 2);
INSERT INTO public._incremental_ranked_117924a4b0_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."ranked" WITH (watermark = updated_at, lookback = ''1 hour'')
AS SELECT id, row_number() OVER (PARTITION BY customer ORDER BY id) AS place FROM orders', 'built.helpers=6494f2f8c98728e52d39d991da73a6f9
built.indexes=085aad6da31cbad0e1b352a1e3179c8d
built.logic=e98e31638faf2810e57152541f5851d6
built.rows=5
built.storage=95a23b564f1765322b42d1ff470a1efa
last.success=1798918174099
run.0=1798918174099 41 incremental 1 0 0
run.1=1798918173156 86 full 4 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.bound=2024-02-03 23\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.horizon=802
source.0.latest=2024-02-03 23\:00\:00
source.0.name=public.orders
source.0.storage=ba2a98c919bb3d9cb960b2510a0e6381
source.0.tracker=267639c806eb04629d6773c3097b2ee1');
INSERT INTO public._incremental_sets_82c6db3dbf_mirror_b2852c VALUES
	(2, 2, 20.00),
	(4, NULL, NULL),
	(3, 1, 301.00),
	(5, 2, 5.00);
INSERT INTO public._incremental_sets_82c6db3dbf_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."sets" WITH (watermark = updated_at, deletes = ''apply'', strategy = ''delete+insert'', unique_key = customer)
AS SELECT customer, amount FROM orders', 'built.helpers=d659f6bdbb4fccbd5b930c1c24c1e6af
built.indexes=cb8cb0e01470545ce19af501c2d6f697
built.logic=97bb2b20ffa41f5592e9adca99bbf983
built.rows=4
built.storage=ed78490cbd63299268d7ed5842a8759d
last.success=1798918174299
run.0=1798918174299 60 incremental 2 0 2
run.1=1798918173520 37 full 4 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.horizon=807
source.0.latest=2024-02-01 00\:00\:00
source.0.name=public.orders
source.0.storage=ba2a98c919bb3d9cb960b2510a0e6381
source.0.tracker=9b1af8cb3d0f2a22b8c65fcc5e08e2da');
INSERT INTO public._incremental_summed_4072ac2186_mirror_b2852c VALUES
	(1, 1, 1.50),
	(2, 2, 20.00),
	(4, NULL, NULL),
	(3, 1, 301.00),
	(5, 2, 5.00);
INSERT INTO public._incremental_summed_4072ac2186_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."summed" WITH (watermark = updated_at, full_refresh = false)
AS SELECT customer, count(*) AS n, sum(amount) AS total FROM orders GROUP BY customer', 'built.helpers=6733e635550b1b11d71195e1469e7455
built.indexes=989fa060afbb3715da3af62e3170b8c5
built.logic=19576b44daf378b273e78c9eaa6d7005
built.rows=3
built.storage=cd1f63863932d852a3a21788ed769d83
last.success=1798918173985
run.0=1798918173985 43 incremental 0 2 0
run.1=1798918172831 198 full 3 0 0 the first build
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.horizon=800
source.0.latest=2024-02-01 00\:00\:00
source.0.name=public.orders
source.0.storage=ba2a98c919bb3d9cb960b2510a0e6381
source.0.tracker=9b1af8cb3d0f2a22b8c65fcc5e08e2da');
INSERT INTO public._incremental_summed_4072ac2186_totals VALUES
	(NULL, 1, 1, 0, 0, 0),
	(1, 2, 2, 2, 302.50, 0),
	(2, 2, 2, 2, 25.00, 0);
INSERT INTO public._incremental_unbuilt_fc31b4d727_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."unbuilt" WITH (watermark = updated_at, deletes = ''apply'', full_refresh = false)
AS SELECT id, amount FROM orders', 'setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content');
INSERT INTO public._incremental_whole_5d5766cf2d_state VALUES
	(1, 'CREATE INCREMENTAL TABLE "public"."whole" WITH (full_refresh = false)
AS SELECT id FROM orders ORDER BY id DESC LIMIT 2', 'built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=816024376510e63d465219e33fcc775b
built.logic=7c3e8e618b8a63bd5451ed40816a5745
built.rows=2
built.storage=ec36f7621a2ab8a6c5b5fbede759afaf
last.success=1798918174477
run.0=1798918174477 24 full 1 0 1 the SELECT has LIMIT
run.1=1798918173746 19 full 2 0 0 the first build; the SELECT has LIMIT
setting.DateStyle=ISO, MDY
setting.IntervalStyle=postgres
setting.TimeZone=Etc/UTC
setting.array_nulls=on
setting.bytea_output=hex
setting.default_text_search_config=pg_catalog.english
setting.lc_monetary=C
setting.lc_numeric=C
setting.lc_time=C
setting.search_path=public, pg_temp
setting.timezone_abbreviations=Default
setting.transform_null_equals=off
setting.xmlbinary=base64
setting.xmloption=content');
INSERT INTO public.adopted VALUES
	(0, 9.00),
	(1, 1.50),
	(2, 20.00),
	(4, NULL),
	(3, 301.00),
	(5, 5.00);
INSERT INTO public.appended VALUES
	(1, 1.50),
	(2, 20.00),
	(3, 300.00),
	(4, NULL),
	(3, 301.00),
	(5, 5.00);
INSERT INTO public.applied VALUES
	(2, 20.00),
	(4, NULL),
	(3, 301.00),
	(5, 5.00);
INSERT INTO public.batched VALUES
	(1, '2024-01-01', 1.50),
	(2, '2024-01-01', 20.00),
	(4, '2024-02-01', NULL),
	(3, '2024-02-01', 301.00),
	(5, '2024-02-04', 5.00);
INSERT INTO public.compared VALUES
	(2),
	(1),
	(NULL),
	(2);
INSERT INTO public.customers VALUES
	(1, 'north'),
	(2, 'it''s \ é');
INSERT INTO public.direct VALUES
	(1, 1.50),
	(2, 20.00),
	(4, NULL),
	(3, 301.00),
	(5, 5.00);
INSERT INTO public.first_seen VALUES
	(1, 1.50),
	(2, 20.00),
	(3, 300.00),
	(4, NULL),
	(5, 5.00);
INSERT INTO public.joined VALUES
	(NULL, NULL),
	('north', 1.50),
	('it''s \ é', 5.00);
INSERT INTO public.latest VALUES
	(1, 3),
	(NULL, 4),
	(2, 5);
INSERT INTO public.logged VALUES
	(1, 1.50),
	(2, 20.00),
	(1, 300.00),
	(NULL, NULL),
	(1, 301.00),
	(2, 5.00);
INSERT INTO public.model VALUES
	(1, 1.50, '2024-01-01 00:00:00'),
	(2, 20.00, '2024-01-02 00:00:00'),
	(4, NULL, '2024-02-02 00:00:00'),
	(3, 301.00, '2024-02-03 00:00:00'),
	(5, 5.00, '2024-02-04 00:00:00');
INSERT INTO public.orders VALUES
	(2, 2, 20.00, '2024-01-01', '2024-01-02 00:00:00'),
	(4, NULL, NULL, '2024-02-01', '2024-02-02 00:00:00'),
	(3, 1, 301.00, '2024-02-01', '2024-02-03 00:00:00'),
	(5, 2, 6.00, '2024-02-04', '2024-02-05 00:00:00'),
	(6, 1, 60.00, '2024-02-06', '2024-02-05 00:00:00');
INSERT INTO public.overwritten VALUES
	('2024-01-01', 1.50),
	('2024-01-01', 20.00),
	('2024-02-01', NULL),
	('2024-02-01', 301.00),
	('2024-02-04', 5.00);
INSERT INTO public.ranked VALUES
	(1, 1),
	(3, 2),
	(2, 1),
	(4, 1),
	(5, 2);
INSERT INTO public.sets VALUES
	(2, 20.00),
	(NULL, NULL),
	(1, 301.00),
	(2, 5.00);
INSERT INTO public.summed VALUES
	(NULL, 1, NULL),
	(1, 2, 302.50),
	(2, 2, 25.00);
INSERT INTO public.versions VALUES
	(1, 1, 1.50, '2024-01-01', '2024-01-01 00:00:00'),
	(2, 2, 20.00, '2024-01-01', '2024-01-02 00:00:00'),
	(3, 1, 300.00, '2024-02-01', '2024-02-01 00:00:00'),
	(4, NULL, NULL, '2024-02-01', '2024-02-02 00:00:00'),
	(3, 1, 301.00, '2024-02-01', '2024-02-03 00:00:00'),
	(5, 2, 5.00, '2024-02-04', '2024-02-04 00:00:00'),
	(5, 2, 6.00, '2024-02-04', '2024-02-05 00:00:00'),
	(6, 1, 60.00, '2024-02-06', '2024-02-05 00:00:00');
INSERT INTO public.whole VALUES
	(4),
	(5);
ALTER TABLE public.adopted
    ADD CONSTRAINT _incremental_adopted_5d4686f6ad_mark CHECK (true) NOT VALID;
ALTER TABLE public.appended
    ADD CONSTRAINT _incremental_appended_278ac2a499_mark CHECK (true) NOT VALID;
ALTER TABLE ONLY public._incremental_appended_278ac2a499_mirror_b2852c
    ADD CONSTRAINT _incremental_appended_278ac2a499_mirror_b2852c_1 PRIMARY KEY (id);
ALTER TABLE public.applied
    ADD CONSTRAINT _incremental_applied_b4267ce93c_mark CHECK (true) NOT VALID;
ALTER TABLE public.batched
    ADD CONSTRAINT _incremental_batched_8425f902b3_mark CHECK (true) NOT VALID;
ALTER TABLE public.compared
    ADD CONSTRAINT _incremental_compared_c5fc270031_mark CHECK (true) NOT VALID;
ALTER TABLE ONLY public._incremental_compared_c5fc270031_mirror_b2852c
    ADD CONSTRAINT _incremental_compared_c5fc270031_mirror_b2852c_1 PRIMARY KEY (id);
ALTER TABLE public.direct
    ADD CONSTRAINT _incremental_direct_d15690f08a_mark CHECK (true) NOT VALID;
ALTER TABLE public.first_seen
    ADD CONSTRAINT _incremental_first_seen_519e82fec0_mark CHECK (true) NOT VALID;
ALTER TABLE public.joined
    ADD CONSTRAINT _incremental_joined_6b963cc1c2_mark CHECK (true) NOT VALID;
ALTER TABLE ONLY public._incremental_joined_6b963cc1c2_mirror_b2852c
    ADD CONSTRAINT _incremental_joined_6b963cc1c2_mirror_b2852c_1 PRIMARY KEY (id);
ALTER TABLE ONLY public._incremental_joined_6b963cc1c2_mirror_dfb56e
    ADD CONSTRAINT _incremental_joined_6b963cc1c2_mirror_dfb56e_1 PRIMARY KEY (customer);
ALTER TABLE public.latest
    ADD CONSTRAINT _incremental_latest_5e1e2bcac3_mark CHECK (true) NOT VALID;
ALTER TABLE ONLY public._incremental_latest_5e1e2bcac3_mirror_b2852c
    ADD CONSTRAINT _incremental_latest_5e1e2bcac3_mirror_b2852c_1 PRIMARY KEY (id);
ALTER TABLE public.logged
    ADD CONSTRAINT _incremental_logged_7baa99652b_mark CHECK (true) NOT VALID;
ALTER TABLE ONLY public._incremental_logged_7baa99652b_mirror_b2852c
    ADD CONSTRAINT _incremental_logged_7baa99652b_mirror_b2852c_1 PRIMARY KEY (id);
ALTER TABLE public.model
    ADD CONSTRAINT _incremental_model_9372c470ee_mark CHECK (true) NOT VALID;
ALTER TABLE public.overwritten
    ADD CONSTRAINT _incremental_overwritten_fb428d788e_mark CHECK (true) NOT VALID;
ALTER TABLE ONLY public._incremental_overwritten_fb428d788e_mirror_b2852c
    ADD CONSTRAINT _incremental_overwritten_fb428d788e_mirror_b2852c_1 PRIMARY KEY (id);
ALTER TABLE public.ranked
    ADD CONSTRAINT _incremental_ranked_117924a4b0_mark CHECK (true) NOT VALID;
ALTER TABLE ONLY public._incremental_ranked_117924a4b0_mirror_b2852c
    ADD CONSTRAINT _incremental_ranked_117924a4b0_mirror_b2852c_1 PRIMARY KEY (id);
ALTER TABLE public.sets
    ADD CONSTRAINT _incremental_sets_82c6db3dbf_mark CHECK (true) NOT VALID;
ALTER TABLE ONLY public._incremental_sets_82c6db3dbf_mirror_b2852c
    ADD CONSTRAINT _incremental_sets_82c6db3dbf_mirror_b2852c_1 PRIMARY KEY (id);
ALTER TABLE public.summed
    ADD CONSTRAINT _incremental_summed_4072ac2186_mark CHECK (true) NOT VALID;
ALTER TABLE ONLY public._incremental_summed_4072ac2186_mirror_b2852c
    ADD CONSTRAINT _incremental_summed_4072ac2186_mirror_b2852c_1 PRIMARY KEY (id);
ALTER TABLE public.unbuilt
    ADD CONSTRAINT _incremental_unbuilt_fc31b4d727_mark CHECK (true) NOT VALID;
ALTER TABLE public.whole
    ADD CONSTRAINT _incremental_whole_5d5766cf2d_mark CHECK (true) NOT VALID;
ALTER TABLE ONLY public.customers
    ADD CONSTRAINT customers_pkey PRIMARY KEY (customer);
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX _incremental_adopted_5d4686f6ad_key ON public.adopted USING btree (id) NULLS NOT DISTINCT;
CREATE INDEX _incremental_appended_278ac2a499_mirror_b2852c_2 ON public._incremental_appended_278ac2a499_mirror_b2852c USING btree (_incremental_stamp);
CREATE UNIQUE INDEX _incremental_applied_b4267ce93c_key ON public.applied USING btree (id) NULLS NOT DISTINCT;
CREATE UNIQUE INDEX _incremental_batched_8425f902b3_key ON public.batched USING btree (id) NULLS NOT DISTINCT;
CREATE INDEX _incremental_batched_8425f902b3_scope ON public.batched USING btree (sold_on);
CREATE INDEX _incremental_compared_c5fc270031_mirror_b2852c_2 ON public._incremental_compared_c5fc270031_mirror_b2852c USING btree (customer);
CREATE INDEX _incremental_compared_c5fc270031_scope ON public.compared USING btree (customer);
CREATE UNIQUE INDEX _incremental_direct_d15690f08a_key ON public.direct USING btree (id) NULLS NOT DISTINCT;
CREATE UNIQUE INDEX _incremental_first_seen_519e82fec0_key ON public.first_seen USING btree (id) NULLS NOT DISTINCT;
CREATE UNIQUE INDEX _incremental_joined_6b963cc1c2_key ON public.joined USING btree (region) NULLS NOT DISTINCT;
CREATE INDEX _incremental_joined_6b963cc1c2_mirror_b2852c_2 ON public._incremental_joined_6b963cc1c2_mirror_b2852c USING btree (customer);
CREATE INDEX _incremental_joined_6b963cc1c2_mirror_dfb56e_2 ON public._incremental_joined_6b963cc1c2_mirror_dfb56e USING btree (region);
CREATE UNIQUE INDEX _incremental_latest_5e1e2bcac3_key ON public.latest USING btree (customer) NULLS NOT DISTINCT;
CREATE INDEX _incremental_latest_5e1e2bcac3_mirror_b2852c_2 ON public._incremental_latest_5e1e2bcac3_mirror_b2852c USING btree (customer);
CREATE INDEX _incremental_logged_7baa99652b_mirror_b2852c_2 ON public._incremental_logged_7baa99652b_mirror_b2852c USING btree (_incremental_stamp);
CREATE UNIQUE INDEX _incremental_model_9372c470ee_key ON public.model USING btree (id) NULLS NOT DISTINCT;
CREATE INDEX _incremental_overwritten_fb428d788e_mirror_b2852c_2 ON public._incremental_overwritten_fb428d788e_mirror_b2852c USING btree (sold_on);
CREATE INDEX _incremental_overwritten_fb428d788e_scope ON public.overwritten USING btree (sold_on);
CREATE UNIQUE INDEX _incremental_ranked_117924a4b0_key ON public.ranked USING btree (id) NULLS NOT DISTINCT;
CREATE INDEX _incremental_ranked_117924a4b0_mirror_b2852c_2 ON public._incremental_ranked_117924a4b0_mirror_b2852c USING btree (customer);
CREATE INDEX _incremental_sets_82c6db3dbf_mirror_b2852c_2 ON public._incremental_sets_82c6db3dbf_mirror_b2852c USING btree (customer);
CREATE INDEX _incremental_sets_82c6db3dbf_scope ON public.sets USING btree (customer);
CREATE UNIQUE INDEX _incremental_summed_4072ac2186_key ON public.summed USING btree (customer) NULLS NOT DISTINCT;
CREATE INDEX _incremental_summed_4072ac2186_totals_1 ON public._incremental_summed_4072ac2186_totals USING btree (_k0);
CREATE UNIQUE INDEX _incremental_unbuilt_fc31b4d727_key ON public.unbuilt USING btree (id) NULLS NOT DISTINCT;
CREATE UNIQUE INDEX _incremental_whole_5d5766cf2d_key ON public.whole USING btree (id) NULLS NOT DISTINCT;
