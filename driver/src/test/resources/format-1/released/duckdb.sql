CREATE TABLE "logged"(customer INTEGER DEFAULT(CASE  WHEN (('_incremental_logged_7baa99652b_mark' = '')) THEN (NULL) ELSE NULL END), amount DECIMAL(9,2));
CREATE TABLE "sets"(customer INTEGER DEFAULT(CASE  WHEN (('_incremental_sets_82c6db3dbf_mark' = '')) THEN (NULL) ELSE NULL END), amount DECIMAL(9,2));
CREATE TABLE _incremental_adopted_5d4686f6ad_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_appended_278ac2a499_mirror_3aa3bb(id INTEGER, amount DECIMAL(9,2), _incremental_stamp TIMESTAMP);
CREATE TABLE _incremental_appended_278ac2a499_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_applied_b4267ce93c_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_batched_8425f902b3_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_compared_c5fc270031_mirror_3aa3bb(id INTEGER, customer INTEGER);
CREATE TABLE _incremental_compared_c5fc270031_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_direct_d15690f08a_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_first_seen_519e82fec0_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_joined_6b963cc1c2_mirror_3aa3bb(id INTEGER, customer INTEGER, amount DECIMAL(9,2));
CREATE TABLE _incremental_joined_6b963cc1c2_mirror_53449f(customer INTEGER, region VARCHAR);
CREATE TABLE _incremental_joined_6b963cc1c2_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_latest_5e1e2bcac3_mirror_3aa3bb(id INTEGER, customer INTEGER);
CREATE TABLE _incremental_latest_5e1e2bcac3_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_logged_7baa99652b_mirror_3aa3bb(id INTEGER, customer INTEGER, amount DECIMAL(9,2), updated_at TIMESTAMP, _incremental_stamp TIMESTAMP);
CREATE TABLE _incremental_logged_7baa99652b_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_model_9372c470ee_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_overwritten_fb428d788e_mirror_3aa3bb(id INTEGER, amount DECIMAL(9,2), sold_on DATE);
CREATE TABLE _incremental_overwritten_fb428d788e_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_ranked_117924a4b0_mirror_3aa3bb(id INTEGER, customer INTEGER);
CREATE TABLE _incremental_ranked_117924a4b0_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_sets_82c6db3dbf_mirror_3aa3bb(id INTEGER, customer INTEGER, amount DECIMAL(9,2));
CREATE TABLE _incremental_sets_82c6db3dbf_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_summed_4072ac2186_mirror_3aa3bb(id INTEGER, customer INTEGER, amount DECIMAL(9,2));
CREATE TABLE _incremental_summed_4072ac2186_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_summed_4072ac2186_totals(_k0 INTEGER, _rows BIGINT, _count0 BIGINT, _count1 BIGINT, _sum1 DECIMAL(38,2));
CREATE TABLE _incremental_unbuilt_fc31b4d727_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE _incremental_whole_5d5766cf2d_state(format INTEGER, definition VARCHAR, facts VARCHAR);
CREATE TABLE adopted(id INTEGER DEFAULT(CASE  WHEN (('_incremental_adopted_5d4686f6ad_mark' = '')) THEN (NULL) ELSE NULL END), amount DECIMAL(9,2));
CREATE TABLE appended(id INTEGER DEFAULT(CASE  WHEN (('_incremental_appended_278ac2a499_mark' = '')) THEN (NULL) ELSE NULL END), amount DECIMAL(9,2));
CREATE TABLE applied(id INTEGER DEFAULT(CASE  WHEN (('_incremental_applied_b4267ce93c_mark' = '')) THEN (NULL) ELSE NULL END), amount DECIMAL(9,2));
CREATE TABLE batched(id INTEGER DEFAULT(CASE  WHEN (('_incremental_batched_8425f902b3_mark' = '')) THEN (NULL) ELSE NULL END), sold_on DATE, amount DECIMAL(9,2));
CREATE TABLE compared(customer INTEGER DEFAULT(CASE  WHEN (('_incremental_compared_c5fc270031_mark' = '')) THEN (NULL) ELSE NULL END));
CREATE TABLE customers(customer INTEGER PRIMARY KEY, region VARCHAR);
CREATE TABLE direct(id INTEGER DEFAULT(CASE  WHEN (('_incremental_direct_d15690f08a_mark' = '')) THEN (NULL) ELSE NULL END), amount DECIMAL(9,2));
CREATE TABLE first_seen(id INTEGER DEFAULT(CASE  WHEN (('_incremental_first_seen_519e82fec0_mark' = '')) THEN (NULL) ELSE NULL END), amount DECIMAL(9,2));
CREATE TABLE joined(region VARCHAR DEFAULT(CASE  WHEN (('_incremental_joined_6b963cc1c2_mark' = '')) THEN (NULL) ELSE NULL END), smallest DECIMAL(9,2));
CREATE TABLE latest(customer INTEGER DEFAULT(CASE  WHEN (('_incremental_latest_5e1e2bcac3_mark' = '')) THEN (NULL) ELSE NULL END), id INTEGER);
CREATE TABLE model(id INTEGER DEFAULT(CASE  WHEN (('_incremental_model_9372c470ee_mark' = '')) THEN (NULL) ELSE NULL END), amount DECIMAL(9,2), updated_at TIMESTAMP);
CREATE TABLE orders(id INTEGER PRIMARY KEY, customer INTEGER, amount DECIMAL(9,2), sold_on DATE, updated_at TIMESTAMP);
CREATE TABLE overwritten(sold_on DATE DEFAULT(CASE  WHEN (('_incremental_overwritten_fb428d788e_mark' = '')) THEN (NULL) ELSE NULL END), amount DECIMAL(9,2));
CREATE TABLE ranked(id INTEGER DEFAULT(CASE  WHEN (('_incremental_ranked_117924a4b0_mark' = '')) THEN (NULL) ELSE NULL END), place BIGINT);
CREATE TABLE summed(customer INTEGER DEFAULT(CASE  WHEN (('_incremental_summed_4072ac2186_mark' = '')) THEN (NULL) ELSE NULL END), n BIGINT, total DECIMAL(38,2));
CREATE TABLE unbuilt(id INTEGER DEFAULT(CASE  WHEN (('_incremental_unbuilt_fc31b4d727_mark' = '')) THEN (NULL) ELSE NULL END), amount DECIMAL(9,2));
CREATE TABLE versions(id INTEGER, customer INTEGER, amount DECIMAL(9,2), sold_on DATE, updated_at TIMESTAMP);
CREATE TABLE whole(id INTEGER DEFAULT(CASE  WHEN (('_incremental_whole_5d5766cf2d_mark' = '')) THEN (NULL) ELSE NULL END));
INSERT INTO _incremental_adopted_5d4686f6ad_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."adopted" WITH (watermark = updated_at, full_refresh = false, adopt = true)
AS SELECT id, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=7610d954f630b1766e1c28ca4642d141
built.inherited=true
built.logic=8bdbdc06aa2a26e36838c4854bc2bac8
built.rows=6
built.storage=
last.success=1798918183083
run.0=1798918183083 103 incremental 1 1 0
run.1=1798918180218 157 full 4 0 0 the table was adopted
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.latest=2024-02-01 00\:00\:00
source.0.name=main.orders
source.0.storage=4f53cda18c2baa0c0354bb5f9a3ecbe5
source.0.tracker=de353f53966c77ab51ff7c46c874dc81');
INSERT INTO _incremental_appended_278ac2a499_mirror_3aa3bb VALUES ('3','301.00','2024-02-03 00:00:00');
INSERT INTO _incremental_appended_278ac2a499_mirror_3aa3bb VALUES ('4',NULL,'2024-02-02 00:00:00');
INSERT INTO _incremental_appended_278ac2a499_mirror_3aa3bb VALUES ('5','5.00','2024-02-04 00:00:00');
INSERT INTO _incremental_appended_278ac2a499_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."appended" WITH (watermark = updated_at, strategy = ''append'', full_refresh = false)
AS SELECT id, amount FROM orders','built.helpers=73b022da13ad369b6caad496f0579085
built.indexes=0d67d28471247e227c1416180b705a59
built.logic=ec454318228a237dd693d101e90ceb36
built.rows=6
built.storage=
last.success=1798918182146
run.0=1798918182146 335 incremental 2 0 0
run.1=1798918178718 119 full 4 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.latest=2024-02-01 00\:00\:00
source.0.name=main.orders
source.0.storage=
source.0.tracker=append');
INSERT INTO _incremental_applied_b4267ce93c_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."applied" WITH (watermark = updated_at, deletes = ''apply'')
AS SELECT id, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=bba56ec2142ee2c2ecb4a59d33cd8952
built.logic=8bdbdc06aa2a26e36838c4854bc2bac8
built.rows=4
built.storage=
last.success=1798918180560
run.0=1798918180560 86 incremental 1 1 1
run.1=1798918177495 103 full 4 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.latest=2024-02-01 00\:00\:00
source.0.name=main.orders
source.0.storage=4f53cda18c2baa0c0354bb5f9a3ecbe5
source.0.tracker=de353f53966c77ab51ff7c46c874dc81');
INSERT INTO _incremental_batched_8425f902b3_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."batched" WITH (lookback = 0, event_time = sold_on, batch_size = ''month'', full_refresh = false)
AS SELECT id, sold_on, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=223fe3735c82b0d6eea31ecdae134cdc
built.logic=938dd037e9ef5b1344c51a6f9cee1569
built.rows=5
built.storage=
last.success=1798918182855
run.0=1798918182855 113 incremental 1 1 0
run.1=1798918179513 386 full 4 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.bound=2024-02-01
source.0.high=2024-02-01
source.0.latest=2024-02-01
source.0.name=event_time
source.0.storage=3aa3bb888b6037f3bd795aeaa3cccc06\:64b59228ca9f687ab8296e7b56f983eb
source.0.tracker=8469fb8162436308e4e9b3f49157c960');
INSERT INTO _incremental_compared_c5fc270031_mirror_3aa3bb VALUES ('2','2');
INSERT INTO _incremental_compared_c5fc270031_mirror_3aa3bb VALUES ('3','1');
INSERT INTO _incremental_compared_c5fc270031_mirror_3aa3bb VALUES ('4',NULL);
INSERT INTO _incremental_compared_c5fc270031_mirror_3aa3bb VALUES ('5','2');
INSERT INTO _incremental_compared_c5fc270031_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."compared" WITH (full_refresh = false)
AS SELECT customer FROM orders','built.helpers=50af396556912a26b3835e78535eb6ab
built.indexes=0d67d28471247e227c1416180b705a59
built.logic=b33c3a8011dbc553ce79ea830d7f675a
built.rows=4
built.storage=
last.success=1798918180653
run.0=1798918180653 172 incremental 1 0 1
run.1=1798918177605 177 full 4 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.name=main.orders
source.0.rows=4
source.0.storage=
source.0.tracker=compare');
INSERT INTO _incremental_direct_d15690f08a_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."direct" WITH (watermark = updated_at, full_refresh = false)
AS SELECT id, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=a87e63dab53f1e477b5d5f76bec64bd6
built.logic=8bdbdc06aa2a26e36838c4854bc2bac8
built.rows=5
built.storage=
last.success=1798918180402
run.0=1798918180402 121 incremental 1 1 0
run.1=1798918177201 285 full 4 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.latest=2024-02-01 00\:00\:00
source.0.name=main.orders
source.0.storage=4f53cda18c2baa0c0354bb5f9a3ecbe5
source.0.tracker=de353f53966c77ab51ff7c46c874dc81');
INSERT INTO _incremental_first_seen_519e82fec0_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."first_seen" WITH (watermark = updated_at, strategy = ''append'', unique_key = id)
AS SELECT id, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=8e5e74d82e0cf0113a2a7520a1d242cc
built.logic=b357f6dc489ea5823c348ea648225939
built.rows=5
built.storage=
last.success=1798918182550
run.0=1798918182550 33 incremental 1 0 0
run.1=1798918179036 125 full 4 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.latest=2024-02-01 00\:00\:00
source.0.name=main.orders
source.0.storage=
source.0.tracker=append');
INSERT INTO _incremental_joined_6b963cc1c2_mirror_3aa3bb VALUES ('1','1','1.50');
INSERT INTO _incremental_joined_6b963cc1c2_mirror_3aa3bb VALUES ('2','2','20.00');
INSERT INTO _incremental_joined_6b963cc1c2_mirror_3aa3bb VALUES ('3','1','301.00');
INSERT INTO _incremental_joined_6b963cc1c2_mirror_3aa3bb VALUES ('4',NULL,NULL);
INSERT INTO _incremental_joined_6b963cc1c2_mirror_3aa3bb VALUES ('5','2','5.00');
INSERT INTO _incremental_joined_6b963cc1c2_mirror_53449f VALUES ('1','north');
INSERT INTO _incremental_joined_6b963cc1c2_mirror_53449f VALUES ('2','it''s \ é');
INSERT INTO _incremental_joined_6b963cc1c2_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."joined" WITH (full_refresh = false)
REFRESH ON CHANGES IN ("orders" WITH (watermark = updated_at), "customers")
AS SELECT region, min(amount) AS smallest FROM orders LEFT JOIN customers USING (customer) GROUP BY region','built.helpers=f6ba44887602242577a42c432d2c35ab
built.indexes=6e6bcedb38144e8cd749b1d3177e456c
built.logic=7eebc104d5eb6b31ea0a45be546d79db
built.rows=3
built.storage=
last.success=1798918181304
run.0=1798918181304 370 incremental 0 1 0
run.1=1798918178085 273 full 3 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.name=main.customers
source.0.rows=2
source.0.storage=
source.0.tracker=compare
source.1.bound=2024-02-01 00\:00\:00
source.1.high=2024-02-04 00\:00\:00
source.1.latest=2024-02-01 00\:00\:00
source.1.name=main.orders
source.1.storage=4f53cda18c2baa0c0354bb5f9a3ecbe5
source.1.tracker=de353f53966c77ab51ff7c46c874dc81');
INSERT INTO _incremental_latest_5e1e2bcac3_mirror_3aa3bb VALUES ('1','1');
INSERT INTO _incremental_latest_5e1e2bcac3_mirror_3aa3bb VALUES ('2','2');
INSERT INTO _incremental_latest_5e1e2bcac3_mirror_3aa3bb VALUES ('3','1');
INSERT INTO _incremental_latest_5e1e2bcac3_mirror_3aa3bb VALUES ('4',NULL);
INSERT INTO _incremental_latest_5e1e2bcac3_mirror_3aa3bb VALUES ('5','2');
INSERT INTO _incremental_latest_5e1e2bcac3_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."latest" WITH (watermark = updated_at, unique_key = customer, latest_by = id, full_refresh = false)
AS SELECT customer, id FROM orders','built.helpers=50af396556912a26b3835e78535eb6ab
built.indexes=4e4be2212e947fec978345ec36af962d
built.logic=d6b888c060762f23c64ba213f315c813
built.rows=3
built.storage=
last.success=1798918181892
run.0=1798918181892 231 incremental 0 1 0
run.1=1798918178597 113 full 3 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.latest=2024-02-01 00\:00\:00
source.0.name=main.orders
source.0.storage=4f53cda18c2baa0c0354bb5f9a3ecbe5
source.0.tracker=de353f53966c77ab51ff7c46c874dc81');
INSERT INTO _incremental_logged_7baa99652b_mirror_3aa3bb VALUES ('3','1','301.00','2024-02-03 00:00:00','2024-02-03 00:00:00');
INSERT INTO _incremental_logged_7baa99652b_mirror_3aa3bb VALUES ('4',NULL,NULL,'2024-02-02 00:00:00','2024-02-02 00:00:00');
INSERT INTO _incremental_logged_7baa99652b_mirror_3aa3bb VALUES ('5','2','5.00','2024-02-04 00:00:00','2024-02-04 00:00:00');
INSERT INTO _incremental_logged_7baa99652b_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."logged" WITH (watermark = updated_at, strategy = ''append'')
AS SELECT customer, amount FROM keyless','built.helpers=6a8ad3533910e089862a44d9b5fc7459
built.indexes=0d67d28471247e227c1416180b705a59
built.logic=a871277a9ea66ced49b058b33893fd5f
built.rows=6
built.storage=
last.success=1798918182484
run.0=1798918182484 60 incremental 2 0 0
run.1=1798918178845 186 full 4 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.latest=2024-02-01 00\:00\:00
source.0.name=main.orders
source.0.storage=
source.0.tracker=append');
INSERT INTO _incremental_model_9372c470ee_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."model"
AS {{ config(materialized=''incremental'', unique_key=''id'', full_refresh=false) }}
SELECT id, amount, updated_at FROM {{ ref(''orders'') }}
{% if is_incremental() %} WHERE updated_at > (SELECT max(updated_at) FROM {{ this }}) {% endif %}','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=a1289a2d69b849a4cb2af1b5ea73e691
built.logic=b7ffb2221517a58efc347d5ce282661d
built.rows=5
built.storage=
last.success=1798918182971
run.0=1798918182971 35 incremental 1 1 0
run.1=1798918179915 146 full 4 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"');
INSERT INTO _incremental_overwritten_fb428d788e_mirror_3aa3bb VALUES ('1','1.50','2024-01-01');
INSERT INTO _incremental_overwritten_fb428d788e_mirror_3aa3bb VALUES ('2','20.00','2024-01-01');
INSERT INTO _incremental_overwritten_fb428d788e_mirror_3aa3bb VALUES ('3','301.00','2024-02-01');
INSERT INTO _incremental_overwritten_fb428d788e_mirror_3aa3bb VALUES ('4',NULL,'2024-02-01');
INSERT INTO _incremental_overwritten_fb428d788e_mirror_3aa3bb VALUES ('5','5.00','2024-02-04');
INSERT INTO _incremental_overwritten_fb428d788e_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."overwritten" WITH (watermark = updated_at, partition_by = sold_on, full_refresh = false)
AS SELECT sold_on, amount FROM orders','built.helpers=ff2f68bbf48cac4278b71be53245bf1c
built.indexes=0d67d28471247e227c1416180b705a59
built.logic=0db351bc0814622293215db7edfc7eec
built.rows=5
built.storage=
last.success=1798918182718
run.0=1798918182718 130 incremental 2 0 1
run.1=1798918179300 186 full 4 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.latest=2024-02-01 00\:00\:00
source.0.name=main.orders
source.0.storage=4f53cda18c2baa0c0354bb5f9a3ecbe5
source.0.tracker=de353f53966c77ab51ff7c46c874dc81');
INSERT INTO _incremental_ranked_117924a4b0_mirror_3aa3bb VALUES ('1','1');
INSERT INTO _incremental_ranked_117924a4b0_mirror_3aa3bb VALUES ('2','2');
INSERT INTO _incremental_ranked_117924a4b0_mirror_3aa3bb VALUES ('3','1');
INSERT INTO _incremental_ranked_117924a4b0_mirror_3aa3bb VALUES ('4',NULL);
INSERT INTO _incremental_ranked_117924a4b0_mirror_3aa3bb VALUES ('5','2');
INSERT INTO _incremental_ranked_117924a4b0_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."ranked" WITH (watermark = updated_at, lookback = ''1 hour'')
AS SELECT id, row_number() OVER (PARTITION BY customer ORDER BY id) AS place FROM orders','built.helpers=50af396556912a26b3835e78535eb6ab
built.indexes=b57c3b3f84e4396a44a3af069e4e6d42
built.logic=0367ef8fa150c919ad1599a9d3f88bb5
built.rows=5
built.storage=
last.success=1798918181678
run.0=1798918181678 202 incremental 1 0 0
run.1=1798918178370 221 full 4 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.bound=2024-02-03 23\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.latest=2024-02-03 23\:00\:00
source.0.name=main.orders
source.0.storage=4f53cda18c2baa0c0354bb5f9a3ecbe5
source.0.tracker=4542c84c0551d6e82e1bbb8d62f27aab');
INSERT INTO _incremental_sets_82c6db3dbf_mirror_3aa3bb VALUES ('2','2','20.00');
INSERT INTO _incremental_sets_82c6db3dbf_mirror_3aa3bb VALUES ('3','1','301.00');
INSERT INTO _incremental_sets_82c6db3dbf_mirror_3aa3bb VALUES ('4',NULL,NULL);
INSERT INTO _incremental_sets_82c6db3dbf_mirror_3aa3bb VALUES ('5','2','5.00');
INSERT INTO _incremental_sets_82c6db3dbf_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."sets" WITH (watermark = updated_at, deletes = ''apply'', strategy = ''delete+insert'', unique_key = customer)
AS SELECT customer, amount FROM orders','built.helpers=2cdc51f7af261cbc1ce13610013fd9ad
built.indexes=0d67d28471247e227c1416180b705a59
built.logic=19f049ebce38d5afa0f2dc82634cd263
built.rows=4
built.storage=
last.success=1798918182586
run.0=1798918182586 125 incremental 2 0 2
run.1=1798918179168 126 full 4 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.latest=2024-02-01 00\:00\:00
source.0.name=main.orders
source.0.storage=4f53cda18c2baa0c0354bb5f9a3ecbe5
source.0.tracker=de353f53966c77ab51ff7c46c874dc81');
INSERT INTO _incremental_summed_4072ac2186_mirror_3aa3bb VALUES ('1','1','1.50');
INSERT INTO _incremental_summed_4072ac2186_mirror_3aa3bb VALUES ('2','2','20.00');
INSERT INTO _incremental_summed_4072ac2186_mirror_3aa3bb VALUES ('3','1','301.00');
INSERT INTO _incremental_summed_4072ac2186_mirror_3aa3bb VALUES ('4',NULL,NULL);
INSERT INTO _incremental_summed_4072ac2186_mirror_3aa3bb VALUES ('5','2','5.00');
INSERT INTO _incremental_summed_4072ac2186_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."summed" WITH (watermark = updated_at, full_refresh = false)
AS SELECT customer, count(*) AS n, sum(amount) AS total FROM orders GROUP BY customer','built.helpers=639de64e77ed31b4a0b354ad234915b6
built.indexes=42346bc366ff68627b98ae6d1f5252db
built.logic=c33971e2bb2dbd06ad458b0704836af3
built.rows=3
built.storage=
last.success=1798918180835
run.0=1798918180835 448 incremental 0 2 0
run.1=1798918177788 286 full 3 0 0 the first build
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"
source.0.bound=2024-02-01 00\:00\:00
source.0.high=2024-02-04 00\:00\:00
source.0.latest=2024-02-01 00\:00\:00
source.0.name=main.orders
source.0.storage=4f53cda18c2baa0c0354bb5f9a3ecbe5
source.0.tracker=de353f53966c77ab51ff7c46c874dc81');
INSERT INTO _incremental_summed_4072ac2186_totals VALUES ('1','2','2','2','302.50');
INSERT INTO _incremental_summed_4072ac2186_totals VALUES ('2','2','2','2','25.00');
INSERT INTO _incremental_summed_4072ac2186_totals VALUES (NULL,'1','1','0','0.00');
INSERT INTO _incremental_unbuilt_fc31b4d727_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."unbuilt" WITH (watermark = updated_at, deletes = ''apply'', full_refresh = false)
AS SELECT id, amount FROM orders','setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"');
INSERT INTO _incremental_whole_5d5766cf2d_state VALUES ('1','CREATE INCREMENTAL TABLE "memory"."main"."whole" WITH (full_refresh = false)
AS SELECT id FROM orders ORDER BY id DESC LIMIT 2','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=c8da4c2f1225e284b088010163647ab9
built.logic=a0bb53258ffbcc4712e6fe0628a2e2b2
built.rows=2
built.storage=
last.success=1798918183010
run.0=1798918183010 67 full 1 0 1 the SELECT has LIMIT
run.1=1798918180077 131 full 2 0 0 the first build; the SELECT has LIMIT
setting.Calendar=gregorian
setting.TimeZone=Etc/UTC
setting.binary_as_string=false
setting.default_collation=
setting.default_null_order=NULLS_LAST
setting.default_order=ASCENDING
setting.dialect_compatibility_mode=NONE
setting.error_on_division_by_zero=true
setting.file_search_path=
setting.ieee_floating_point_ops=true
setting.integer_division=false
setting.json_geometry_format=wkt
setting.preserve_identifier_case=preserve_case
setting.regex_match_operator_semantics=partial
setting.scalar_subquery_error_on_multiple_rows=true
setting.search_path="main"');
INSERT INTO adopted VALUES ('0','9.00');
INSERT INTO adopted VALUES ('1','1.50');
INSERT INTO adopted VALUES ('2','20.00');
INSERT INTO adopted VALUES ('3','301.00');
INSERT INTO adopted VALUES ('4',NULL);
INSERT INTO adopted VALUES ('5','5.00');
INSERT INTO appended VALUES ('1','1.50');
INSERT INTO appended VALUES ('2','20.00');
INSERT INTO appended VALUES ('3','300.00');
INSERT INTO appended VALUES ('3','301.00');
INSERT INTO appended VALUES ('4',NULL);
INSERT INTO appended VALUES ('5','5.00');
INSERT INTO applied VALUES ('2','20.00');
INSERT INTO applied VALUES ('3','301.00');
INSERT INTO applied VALUES ('4',NULL);
INSERT INTO applied VALUES ('5','5.00');
INSERT INTO batched VALUES ('1','2024-01-01','1.50');
INSERT INTO batched VALUES ('2','2024-01-01','20.00');
INSERT INTO batched VALUES ('3','2024-02-01','301.00');
INSERT INTO batched VALUES ('4','2024-02-01',NULL);
INSERT INTO batched VALUES ('5','2024-02-04','5.00');
INSERT INTO compared VALUES ('1');
INSERT INTO compared VALUES ('2');
INSERT INTO compared VALUES ('2');
INSERT INTO compared VALUES (NULL);
INSERT INTO customers VALUES ('1','north');
INSERT INTO customers VALUES ('2','it''s \ é');
INSERT INTO direct VALUES ('1','1.50');
INSERT INTO direct VALUES ('2','20.00');
INSERT INTO direct VALUES ('3','301.00');
INSERT INTO direct VALUES ('4',NULL);
INSERT INTO direct VALUES ('5','5.00');
INSERT INTO first_seen VALUES ('1','1.50');
INSERT INTO first_seen VALUES ('2','20.00');
INSERT INTO first_seen VALUES ('3','300.00');
INSERT INTO first_seen VALUES ('4',NULL);
INSERT INTO first_seen VALUES ('5','5.00');
INSERT INTO joined VALUES ('it''s \ é','5.00');
INSERT INTO joined VALUES ('north','1.50');
INSERT INTO joined VALUES (NULL,NULL);
INSERT INTO latest VALUES ('1','3');
INSERT INTO latest VALUES ('2','5');
INSERT INTO latest VALUES (NULL,'4');
INSERT INTO logged VALUES ('1','1.50');
INSERT INTO logged VALUES ('1','300.00');
INSERT INTO logged VALUES ('1','301.00');
INSERT INTO logged VALUES ('2','20.00');
INSERT INTO logged VALUES ('2','5.00');
INSERT INTO logged VALUES (NULL,NULL);
INSERT INTO model VALUES ('1','1.50','2024-01-01 00:00:00');
INSERT INTO model VALUES ('2','20.00','2024-01-02 00:00:00');
INSERT INTO model VALUES ('3','301.00','2024-02-03 00:00:00');
INSERT INTO model VALUES ('4',NULL,'2024-02-02 00:00:00');
INSERT INTO model VALUES ('5','5.00','2024-02-04 00:00:00');
INSERT INTO orders VALUES ('2','2','20.00','2024-01-01','2024-01-02 00:00:00');
INSERT INTO orders VALUES ('3','1','301.00','2024-02-01','2024-02-03 00:00:00');
INSERT INTO orders VALUES ('4',NULL,NULL,'2024-02-01','2024-02-02 00:00:00');
INSERT INTO orders VALUES ('5','2','6.00','2024-02-04','2024-02-05 00:00:00');
INSERT INTO orders VALUES ('6','1','60.00','2024-02-06','2024-02-05 00:00:00');
INSERT INTO overwritten VALUES ('2024-01-01','1.50');
INSERT INTO overwritten VALUES ('2024-01-01','20.00');
INSERT INTO overwritten VALUES ('2024-02-01','301.00');
INSERT INTO overwritten VALUES ('2024-02-01',NULL);
INSERT INTO overwritten VALUES ('2024-02-04','5.00');
INSERT INTO ranked VALUES ('1','1');
INSERT INTO ranked VALUES ('2','1');
INSERT INTO ranked VALUES ('3','2');
INSERT INTO ranked VALUES ('4','1');
INSERT INTO ranked VALUES ('5','2');
INSERT INTO sets VALUES ('1','301.00');
INSERT INTO sets VALUES ('2','20.00');
INSERT INTO sets VALUES ('2','5.00');
INSERT INTO sets VALUES (NULL,NULL);
INSERT INTO summed VALUES ('1','2','302.50');
INSERT INTO summed VALUES ('2','2','25.00');
INSERT INTO summed VALUES (NULL,'1',NULL);
INSERT INTO versions VALUES ('1','1','1.50','2024-01-01','2024-01-01 00:00:00');
INSERT INTO versions VALUES ('2','2','20.00','2024-01-01','2024-01-02 00:00:00');
INSERT INTO versions VALUES ('3','1','300.00','2024-02-01','2024-02-01 00:00:00');
INSERT INTO versions VALUES ('3','1','301.00','2024-02-01','2024-02-03 00:00:00');
INSERT INTO versions VALUES ('4',NULL,NULL,'2024-02-01','2024-02-02 00:00:00');
INSERT INTO versions VALUES ('5','2','5.00','2024-02-04','2024-02-04 00:00:00');
INSERT INTO versions VALUES ('5','2','6.00','2024-02-04','2024-02-05 00:00:00');
INSERT INTO versions VALUES ('6','1','60.00','2024-02-06','2024-02-05 00:00:00');
INSERT INTO whole VALUES ('4');
INSERT INTO whole VALUES ('5');
CREATE INDEX _incremental_adopted_5d4686f6ad_key ON adopted(id);
CREATE INDEX _incremental_applied_b4267ce93c_key ON applied(id);
CREATE INDEX _incremental_batched_8425f902b3_key ON batched(id);
CREATE INDEX _incremental_direct_d15690f08a_key ON direct(id);
CREATE INDEX _incremental_first_seen_519e82fec0_key ON first_seen(id);
CREATE INDEX _incremental_joined_6b963cc1c2_key ON joined(region);
CREATE INDEX _incremental_latest_5e1e2bcac3_key ON latest(customer);
CREATE INDEX _incremental_model_9372c470ee_key ON model(id);
CREATE INDEX _incremental_ranked_117924a4b0_key ON ranked(id);
CREATE INDEX _incremental_summed_4072ac2186_key ON summed(customer);
CREATE INDEX _incremental_unbuilt_fc31b4d727_key ON unbuilt(id);
CREATE INDEX _incremental_whole_5d5766cf2d_key ON whole(id);
CREATE VIEW ever AS SELECT DISTINCT ON (id) * FROM versions ORDER BY id, updated_at DESC;
CREATE VIEW keyless AS SELECT customer, amount, updated_at FROM orders WHERE (id > 0);
CREATE VIEW expected_direct AS SELECT id, amount FROM ever;
CREATE VIEW expected_applied AS SELECT id, amount FROM orders;
CREATE VIEW expected_compared AS SELECT customer FROM orders;
CREATE VIEW expected_summed AS SELECT customer, count_star() AS n, sum(amount) AS total FROM ever GROUP BY customer;
CREATE VIEW expected_joined AS SELECT region, min(amount) AS smallest FROM (ever LEFT JOIN customers USING (customer)) GROUP BY region;
CREATE VIEW expected_ranked AS SELECT id, row_number() OVER (PARTITION BY customer ORDER BY id) AS place FROM ever;
CREATE VIEW expected_latest AS SELECT customer, max(id) AS id FROM ever GROUP BY customer;
CREATE VIEW expected_appended AS SELECT id, amount FROM versions;
CREATE VIEW expected_logged AS SELECT customer, amount FROM versions;
CREATE VIEW expected_first_seen AS SELECT DISTINCT ON (id) id, amount FROM versions ORDER BY id, updated_at;
CREATE VIEW expected_sets AS SELECT customer, amount FROM orders;
CREATE VIEW expected_overwritten AS SELECT sold_on, amount FROM ever;
CREATE VIEW expected_batched AS SELECT id, sold_on, amount FROM ever;
CREATE VIEW expected_model AS SELECT id, amount, updated_at FROM ever;
CREATE VIEW expected_whole AS SELECT id FROM orders ORDER BY id DESC LIMIT 2;
CREATE VIEW expected_adopted AS (SELECT id, amount FROM ever) UNION ALL (SELECT 0, CAST(9 AS DECIMAL(9, 2)));
CREATE VIEW expected_unbuilt AS SELECT id, amount FROM orders;
