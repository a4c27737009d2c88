CREATE TABLE `_incremental_adopted_5d4686f6ad_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_adopted_5d4686f6ad_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`adopted` WITH (watermark = updated_at, full_refresh = false, adopt = true)
AS SELECT id, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=5480d937e2dc0908146a1e3d04315560
built.inherited=true
built.logic=1cf154df467ca5f2df2b0b4580973005
built.rows=6
built.storage=\\#72
last.success=1798918376357
run.0=1798918376357 43 incremental 1 1 0
run.1=1798918374630 135 full 4 0 0 the table was adopted
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=bf00848c3fefdb4bab534d96d7fe874f
#e0e0fd32-55b5-4c41-9809-75e492d1b00d');

CREATE TABLE `_incremental_appended_278ac2a499_mirror_0bf4f5` (
  `id` int(11) NOT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  `_incremental_stamp` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_appended_278ac2a499_mirror_0bf4f5_2` (`_incremental_stamp`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_appended_278ac2a499_mirror_0bf4f5 VALUES
('3','301.00','2024-02-03 00:00:00.000000'),
('4',NULL,'2024-02-02 00:00:00.000000'),
('5','5.00','2024-02-04 00:00:00.000000');

CREATE TABLE `_incremental_appended_278ac2a499_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_appended_278ac2a499_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`appended` WITH (watermark = updated_at, strategy = \'append\', full_refresh = false)
AS SELECT id, amount FROM orders','built.helpers=db26eb1973b2ffa562583b3b6a778f96
built.indexes=0d67d28471247e227c1416180b705a59
built.logic=5f75e671cdb5c46f009a81d74c9b9d58
built.rows=6
built.storage=\\#50
last.success=1798918375745
run.0=1798918375745 58 incremental 2 0 0
run.1=1798918373419 108 full 4 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=append
#218c1e68-329c-46da-98b3-a5f4e97b5274');

CREATE TABLE `_incremental_applied_b4267ce93c_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_applied_b4267ce93c_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`applied` WITH (watermark = updated_at, deletes = \'apply\')
AS SELECT id, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=96e9639f2cb775739204024bcd1c87f6
built.logic=1cf154df467ca5f2df2b0b4580973005
built.rows=4
built.storage=\\#23
last.success=1798918375164
run.0=1798918375164 77 incremental 1 1 1
run.1=1798918371547 180 full 4 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=bf00848c3fefdb4bab534d96d7fe874f
#1feedd95-4331-4106-b45b-d9c4fa7029c7');

CREATE TABLE `_incremental_batched_8425f902b3_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_batched_8425f902b3_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`batched` WITH (lookback = 0, event_time = sold_on, batch_size = \'month\', full_refresh = false)
AS SELECT id, sold_on, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=44e1467d7ea1076261cffa3112ea430e
built.logic=70aa6cd33679fc73d9347b043ecd4e9d
built.rows=5
built.storage=\\#66
last.success=1798918376177
run.0=1798918376177 73 incremental 1 1 0
run.1=1798918374075 266 full 4 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01
source.0.high=2024-02-01
source.0.latest=2024-02-01
source.0.name=event_time
source.0.storage=0bf4f555c9b76099ab2ac3b7607372bf\\:ac799ce7d3e19a36e5ac8186dc97b276
source.0.tracker=8469fb8162436308e4e9b3f49157c960
#1e74df4f-4ab0-4270-ac27-406e0ada8399');

CREATE TABLE `_incremental_captured_b737815f5c_log_0bf4f5_del` (
  `id` bigint(20) unsigned NOT NULL,
  `keyed` tinyint(1) NOT NULL,
  `key1` int(11) DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

CREATE TABLE `_incremental_captured_b737815f5c_log_0bf4f5_ins` (
  `id` bigint(20) unsigned NOT NULL,
  `keyed` tinyint(1) NOT NULL,
  `key1` int(11) DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_captured_b737815f5c_log_0bf4f5_ins VALUES
('102238435913236485','1','6');

CREATE TABLE `_incremental_captured_b737815f5c_log_0bf4f5_upd` (
  `id` bigint(20) unsigned NOT NULL,
  `keyed` tinyint(1) NOT NULL,
  `key1` int(11) DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_captured_b737815f5c_log_0bf4f5_upd VALUES
('102238435913236484','1','5');

CREATE TABLE `_incremental_captured_b737815f5c_mirror_0bf4f5` (
  `id` int(11) NOT NULL,
  `customer` int(11) DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_captured_b737815f5c_mirror_0bf4f5_2` (`customer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_captured_b737815f5c_mirror_0bf4f5 VALUES
('2','2','20.00'),
('3','1','301.00'),
('4',NULL,NULL),
('5','2','5.00');

CREATE TABLE `_incremental_captured_b737815f5c_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_captured_b737815f5c_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`captured` WITH (tracking = \'change_log\')
AS SELECT customer, max(amount) AS largest FROM orders GROUP BY customer','built.helpers=6fac98051f14ec31cc0add18e9face39
built.indexes=fbde563f7acaff84911c9a2bad9628e9
built.logic=89ac4c7c3e2cd0a8c22c48f66d332b56
built.rows=3
built.storage=\\#76
last.success=1798918376409
run.0=1798918376409 119 incremental 0 1 0 format_one.orders was compared, since its change log is new
run.1=1798918374792 182 full 3 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.log=2fac740535e99f8822fd2ccb3127150a
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=compare
#a993bbae-49c9-43eb-b782-7f2eb8b2b5f4');

CREATE TABLE `_incremental_compared_c5fc270031_mirror_0bf4f5` (
  `id` int(11) NOT NULL,
  `customer` int(11) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_compared_c5fc270031_mirror_0bf4f5_2` (`customer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_compared_c5fc270031_mirror_0bf4f5 VALUES
('2','2'),
('3','1'),
('4',NULL),
('5','2');

CREATE TABLE `_incremental_compared_c5fc270031_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_compared_c5fc270031_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`compared` WITH (full_refresh = false)
AS SELECT customer FROM orders','built.helpers=4a21ca84d7cb2a2676e22977cd24b582
built.indexes=ade7a55513e1962a51868bd0ddce0fb0
built.logic=3cb7ebd04f0faec8a3ea8dc28ffcb3a3
built.rows=4
built.storage=\\#27
last.success=1798918375250
run.0=1798918375250 96 incremental 1 0 1
run.1=1798918371765 273 full 4 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=compare
#1424d435-a237-472d-a571-0c224697afce');

CREATE TABLE `_incremental_direct_d15690f08a_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_direct_d15690f08a_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`direct` WITH (watermark = updated_at, full_refresh = false)
AS SELECT id, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=5ee473ad40e004bdebc68ebd0c681165
built.logic=1cf154df467ca5f2df2b0b4580973005
built.rows=5
built.storage=\\#21
last.success=1798918375036
run.0=1798918375036 70 incremental 1 1 0
run.1=1798918370555 874 full 4 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=bf00848c3fefdb4bab534d96d7fe874f
#5e38caeb-b48e-4b85-9496-86776108b185');

CREATE TABLE `_incremental_first_seen_519e82fec0_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_first_seen_519e82fec0_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`first_seen` WITH (watermark = updated_at, strategy = \'append\', unique_key = id)
AS SELECT id, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=d3479e184c18accd68cc0f5359a7d490
built.logic=2c028d769ef5e7441463bf1e2ca140ac
built.rows=5
built.storage=\\#56
last.success=1798918375910
run.0=1798918375910 45 incremental 1 0 0
run.1=1798918373689 58 full 4 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=append
#73b8c875-c172-4050-bfb2-cc435eb35278');

CREATE TABLE `_incremental_in_sets_6fb6a44281_mirror_0bf4f5` (
  `id` int(11) NOT NULL,
  `customer` int(11) DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_in_sets_6fb6a44281_mirror_0bf4f5_2` (`customer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_in_sets_6fb6a44281_mirror_0bf4f5 VALUES
('2','2','20.00'),
('3','1','301.00'),
('4',NULL,NULL),
('5','2','5.00');

CREATE TABLE `_incremental_in_sets_6fb6a44281_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_in_sets_6fb6a44281_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`in_sets` WITH (watermark = updated_at, deletes = \'apply\', strategy = \'delete+insert\', unique_key = customer)
AS SELECT customer, amount FROM orders','built.helpers=9580632d6be7b62a4ac857b38e52af9e
built.indexes=bbe26202f9ea31faa917e41f0d128a56
built.logic=b990fa02babb4c96037f3f131533e95a
built.rows=4
built.storage=\\#60
last.success=1798918375962
run.0=1798918375962 85 incremental 2 0 2
run.1=1798918373761 100 full 4 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=bf00848c3fefdb4bab534d96d7fe874f
#c25c21e1-4819-49d2-aaae-0d3ffe6da4ff');

CREATE TABLE `_incremental_joined_6b963cc1c2_mirror_0bf4f5` (
  `id` int(11) NOT NULL,
  `customer` int(11) DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_joined_6b963cc1c2_mirror_0bf4f5_2` (`customer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_joined_6b963cc1c2_mirror_0bf4f5 VALUES
('1','1','1.50'),
('2','2','20.00'),
('3','1','301.00'),
('4',NULL,NULL),
('5','2','5.00');

CREATE TABLE `_incremental_joined_6b963cc1c2_mirror_700802` (
  `customer` int(11) NOT NULL,
  `region` varchar(9) DEFAULT NULL,
  PRIMARY KEY (`customer`),
  KEY `_incremental_joined_6b963cc1c2_mirror_700802_2` (`region`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_joined_6b963cc1c2_mirror_700802 VALUES
('1','north'),
('2','it\'s \\ é');

CREATE TABLE `_incremental_joined_6b963cc1c2_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_joined_6b963cc1c2_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`joined` WITH (full_refresh = false)
REFRESH ON CHANGES IN (`orders` WITH (watermark = updated_at), `customers`)
AS SELECT region, min(amount) AS smallest FROM orders LEFT JOIN customers USING (customer) GROUP BY region','built.helpers=699c00f2f3521ce20a4caae658c0ac5c
built.indexes=9883a7ea09bd9c1abf238377f3ea0b2e
built.logic=8f8087837f796ce59f963951c378b81b
built.rows=3
built.storage=\\#38
last.success=1798918375447
run.0=1798918375447 98 incremental 0 1 0
run.1=1798918372695 294 full 3 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.name=format_one.customers
source.0.storage=
source.0.tracker=compare
source.1.bound=2024-02-01 00\\:00\\:00.000000
source.1.high=2024-02-04 00\\:00\\:00.000000
source.1.latest=2024-02-01 00\\:00\\:00.000000
source.1.name=format_one.orders
source.1.storage=
source.1.tracker=bf00848c3fefdb4bab534d96d7fe874f
#186c1eb8-ee14-4aef-9925-4208cc4144a6');

CREATE TABLE `_incremental_latest_5e1e2bcac3_mirror_0bf4f5` (
  `id` int(11) NOT NULL,
  `customer` int(11) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_latest_5e1e2bcac3_mirror_0bf4f5_2` (`customer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_latest_5e1e2bcac3_mirror_0bf4f5 VALUES
('1','1'),
('2','2'),
('3','1'),
('4',NULL),
('5','2');

CREATE TABLE `_incremental_latest_5e1e2bcac3_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_latest_5e1e2bcac3_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`latest` WITH (watermark = updated_at, unique_key = customer, latest_by = id, full_refresh = false)
AS SELECT customer, id FROM orders','built.helpers=c11aa25bbf9cded9b79898494f55d508
built.indexes=67e93a5cb60da361251fff68f174685f
built.logic=8ba563ef19e714c40f7de74b385c2609
built.rows=3
built.storage=\\#46
last.success=1798918375660
run.0=1798918375660 80 incremental 0 1 0
run.1=1798918373221 178 full 3 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=bf00848c3fefdb4bab534d96d7fe874f
#53a2b68b-4599-4d7e-bb13-ede29f8b20e4');

CREATE TABLE `_incremental_logged_7baa99652b_mirror_0bf4f5` (
  `id` int(11) NOT NULL,
  `customer` int(11) DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  `updated_at` datetime(6) DEFAULT NULL,
  `_incremental_stamp` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_logged_7baa99652b_mirror_0bf4f5_2` (`_incremental_stamp`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_logged_7baa99652b_mirror_0bf4f5 VALUES
('3','1','301.00','2024-02-03 00:00:00.000000','2024-02-03 00:00:00.000000'),
('4',NULL,NULL,'2024-02-02 00:00:00.000000','2024-02-02 00:00:00.000000'),
('5','2','5.00','2024-02-04 00:00:00.000000','2024-02-04 00:00:00.000000');

CREATE TABLE `_incremental_logged_7baa99652b_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_logged_7baa99652b_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`logged` WITH (watermark = updated_at, strategy = \'append\')
AS SELECT customer, amount FROM keyless','built.helpers=9e86116ce283d7dcfb69967dcc1f3aeb
built.indexes=0d67d28471247e227c1416180b705a59
built.logic=1c16e56fa84121908dfd58fa4c992e92
built.rows=6
built.storage=\\#54
last.success=1798918375808
run.0=1798918375808 96 incremental 2 0 0
run.1=1798918373541 137 full 4 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=append
#30547aaa-c67b-4150-8473-5ae2310a4b05');

CREATE TABLE `_incremental_model_9372c470ee_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_model_9372c470ee_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`model`
AS {{ config(materialized=\'incremental\', unique_key=\'id\', full_refresh=false) }}
SELECT id, amount, updated_at FROM {{ ref(\'orders\') }}
{% if is_incremental() %} WHERE updated_at > (SELECT max(updated_at) FROM {{ this }}) {% endif %}','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=add18b4276ef2ca7800b8d73398a4278
built.logic=93ee707859ef9a33c4b0612d45ab7ea3
built.rows=5
built.storage=\\#68
last.success=1798918376255
run.0=1798918376255 43 incremental 1 1 0
run.1=1798918374354 110 full 4 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
#b5204615-24ed-4605-a4a0-affea423138b');

CREATE TABLE `_incremental_overwritten_fb428d788e_mirror_0bf4f5` (
  `id` int(11) NOT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  `sold_on` date DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_overwritten_fb428d788e_mirror_0bf4f5_2` (`sold_on`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_overwritten_fb428d788e_mirror_0bf4f5 VALUES
('1','1.50','2024-01-01'),
('2','20.00','2024-01-01'),
('3','301.00','2024-02-01'),
('4',NULL,'2024-02-01'),
('5','5.00','2024-02-04');

CREATE TABLE `_incremental_overwritten_fb428d788e_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_overwritten_fb428d788e_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`overwritten` WITH (watermark = updated_at, partition_by = sold_on, full_refresh = false)
AS SELECT sold_on, amount FROM orders','built.helpers=62d069209a06fb213168c80e04205884
built.indexes=996c560683436e6d4cf4c4b71ba165ba
built.logic=1ad403992cbd7a5f9446a3e15c582194
built.rows=5
built.storage=\\#64
last.success=1798918376052
run.0=1798918376052 120 incremental 2 0 1
run.1=1798918373883 159 full 4 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=bf00848c3fefdb4bab534d96d7fe874f
#637ac983-6142-401d-adc7-351543b138da');

CREATE TABLE `_incremental_ranked_117924a4b0_mirror_0bf4f5` (
  `id` int(11) NOT NULL,
  `customer` int(11) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_ranked_117924a4b0_mirror_0bf4f5_2` (`customer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_ranked_117924a4b0_mirror_0bf4f5 VALUES
('1','1'),
('2','2'),
('3','1'),
('4',NULL),
('5','2');

CREATE TABLE `_incremental_ranked_117924a4b0_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_ranked_117924a4b0_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`ranked` WITH (watermark = updated_at, lookback = \'1 hour\')
AS SELECT id, row_number() OVER (PARTITION BY customer ORDER BY id) AS place FROM orders','built.helpers=8c8a9b5524dddf5ccebb8513a985cf81
built.indexes=5fddf936edc5d8561bd19ed92604a73b
built.logic=40d7d0c404c34ac0c252b55922de5b48
built.rows=5
built.storage=\\#42
last.success=1798918375553
run.0=1798918375553 93 incremental 1 0 0
run.1=1798918373013 180 full 4 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-03 23\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-03 23\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=0697c15113b1083af4574b4226f8f748
#0b050ffd-a62c-4c95-bbc3-dbaa311f3a5f');

CREATE TABLE `_incremental_summed_4072ac2186_mirror_0bf4f5` (
  `id` int(11) NOT NULL,
  `customer` int(11) DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_summed_4072ac2186_mirror_0bf4f5 VALUES
('1','1','1.50'),
('2','2','20.00'),
('3','1','301.00'),
('4',NULL,NULL),
('5','2','5.00');

CREATE TABLE `_incremental_summed_4072ac2186_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_summed_4072ac2186_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`summed` WITH (watermark = updated_at, full_refresh = false)
AS SELECT customer, count(*) AS n, sum(amount) AS total FROM orders GROUP BY customer','built.helpers=74b863d713cec90e32a034eed2d8287f
built.indexes=11a2e930358f61bce4b8b76a4c83ba12
built.logic=8f7e36a387f57d5d0f6ccfe1ce49b585
built.rows=3
built.storage=\\#32
last.success=1798918375351
run.0=1798918375351 93 incremental 0 2 0
run.1=1798918372064 605 full 3 0 0 the first build
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=bf00848c3fefdb4bab534d96d7fe874f
#54e9ade4-8dce-4737-b8de-256d0a3c5ab8');

CREATE TABLE `_incremental_summed_4072ac2186_totals` (
  `_k0` int(11) DEFAULT NULL,
  `_rows` bigint(21) DEFAULT 0,
  `_count0` bigint(21) DEFAULT 0,
  `_count1` bigint(21) DEFAULT 0,
  `_sum1` decimal(31,2) DEFAULT 0.00,
  KEY `_incremental_summed_4072ac2186_totals_1` (`_k0`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO _incremental_summed_4072ac2186_totals VALUES
('1','2','2','2','302.50'),
('2','2','2','2','25.00'),
(NULL,'1','1','0','0.00');

CREATE TABLE `_incremental_unbuilt_fc31b4d727_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_unbuilt_fc31b4d727_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`unbuilt` WITH (watermark = updated_at, deletes = \'apply\', full_refresh = false)
AS SELECT id, amount FROM orders','setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM');

CREATE TABLE `_incremental_whole_5d5766cf2d_state` (
  `format` int(1) DEFAULT 0,
  `definition` mediumtext DEFAULT NULL,
  `facts` mediumtext DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='sealed';

INSERT INTO _incremental_whole_5d5766cf2d_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`whole` WITH (full_refresh = false)
AS SELECT id FROM orders ORDER BY id DESC LIMIT 2','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=38b9c9728d06ddcf64ed4cc970f1e3d0
built.logic=502c29be925b9af1bf12e086bcc7c83d
built.rows=2
built.storage=\\#70
last.success=1798918376305
run.0=1798918376305 45 full 1 0 1 the SELECT has LIMIT
run.1=1798918374481 115 full 2 0 0 the first build; the SELECT has LIMIT
setting.collation_connection=utf8mb4_general_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1048576
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=IGNORE_SPACE,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
#c5ba5675-4a1d-467d-bde8-3709958601ce');

CREATE TABLE `adopted` (
  `id` int(11) DEFAULT nullif('_incremental_adopted_5d4686f6ad_mark','_incremental_adopted_5d4686f6ad_mark'),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_adopted_5d4686f6ad_key` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO adopted VALUES
('0','9.00'),
('1','1.50'),
('2','20.00'),
('3','301.00'),
('4',NULL),
('5','5.00');

CREATE TABLE `appended` (
  `id` int(11) DEFAULT nullif('_incremental_appended_278ac2a499_mark','_incremental_appended_278ac2a499_mark'),
  `amount` decimal(9,2) DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO appended VALUES
('1','1.50'),
('2','20.00'),
('3','300.00'),
('3','301.00'),
('4',NULL),
('5','5.00');

CREATE TABLE `applied` (
  `id` int(11) DEFAULT nullif('_incremental_applied_b4267ce93c_mark','_incremental_applied_b4267ce93c_mark'),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_applied_b4267ce93c_key` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO applied VALUES
('2','20.00'),
('3','301.00'),
('4',NULL),
('5','5.00');

CREATE TABLE `batched` (
  `id` int(11) DEFAULT nullif('_incremental_batched_8425f902b3_mark','_incremental_batched_8425f902b3_mark'),
  `sold_on` date DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_batched_8425f902b3_key` (`id`),
  KEY `_incremental_batched_8425f902b3_scope` (`sold_on`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO batched VALUES
('1','2024-01-01','1.50'),
('2','2024-01-01','20.00'),
('3','2024-02-01','301.00'),
('4','2024-02-01',NULL),
('5','2024-02-04','5.00');

CREATE TABLE `captured` (
  `customer` int(11) DEFAULT nullif('_incremental_captured_b737815f5c_mark','_incremental_captured_b737815f5c_mark'),
  `largest` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_captured_b737815f5c_key` (`customer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO captured VALUES
('1','301.00'),
('2','20.00'),
(NULL,NULL);

CREATE TABLE `compared` (
  `customer` int(11) DEFAULT nullif('_incremental_compared_c5fc270031_mark','_incremental_compared_c5fc270031_mark'),
  KEY `_incremental_compared_c5fc270031_scope` (`customer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO compared VALUES
('1'),
('2'),
('2'),
(NULL);

CREATE TABLE `customers` (
  `customer` int(11) NOT NULL,
  `region` varchar(9) DEFAULT NULL,
  PRIMARY KEY (`customer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO customers VALUES
('1','north'),
('2','it\'s \\ é');

CREATE TABLE `direct` (
  `id` int(11) DEFAULT nullif('_incremental_direct_d15690f08a_mark','_incremental_direct_d15690f08a_mark'),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_direct_d15690f08a_key` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO direct VALUES
('1','1.50'),
('2','20.00'),
('3','301.00'),
('4',NULL),
('5','5.00');

CREATE TABLE `first_seen` (
  `id` int(11) DEFAULT nullif('_incremental_first_seen_519e82fec0_mark','_incremental_first_seen_519e82fec0_mark'),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_first_seen_519e82fec0_key` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO first_seen VALUES
('1','1.50'),
('2','20.00'),
('3','300.00'),
('4',NULL),
('5','5.00');

CREATE TABLE `in_sets` (
  `customer` int(11) DEFAULT nullif('_incremental_in_sets_6fb6a44281_mark','_incremental_in_sets_6fb6a44281_mark'),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_in_sets_6fb6a44281_scope` (`customer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO in_sets VALUES
('1','301.00'),
('2','20.00'),
('2','5.00'),
(NULL,NULL);

CREATE TABLE `joined` (
  `region` varchar(9) DEFAULT nullif('_incremental_joined_6b963cc1c2_mark','_incremental_joined_6b963cc1c2_mark'),
  `smallest` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_joined_6b963cc1c2_key` (`region`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO joined VALUES
('it\'s \\ é','5.00'),
('north','1.50'),
(NULL,NULL);

CREATE TABLE `latest` (
  `customer` int(11) DEFAULT nullif('_incremental_latest_5e1e2bcac3_mark','_incremental_latest_5e1e2bcac3_mark'),
  `id` int(11) DEFAULT NULL,
  KEY `_incremental_latest_5e1e2bcac3_key` (`customer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO latest VALUES
('1','3'),
('2','5'),
(NULL,'4');

CREATE TABLE `logged` (
  `customer` int(11) DEFAULT nullif('_incremental_logged_7baa99652b_mark','_incremental_logged_7baa99652b_mark'),
  `amount` decimal(9,2) DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO logged VALUES
('1','1.50'),
('1','300.00'),
('1','301.00'),
('2','20.00'),
('2','5.00'),
(NULL,NULL);

CREATE TABLE `model` (
  `id` int(11) DEFAULT nullif('_incremental_model_9372c470ee_mark','_incremental_model_9372c470ee_mark'),
  `amount` decimal(9,2) DEFAULT NULL,
  `updated_at` datetime(6) DEFAULT NULL,
  KEY `_incremental_model_9372c470ee_key` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO model VALUES
('1','1.50','2024-01-01 00:00:00.000000'),
('2','20.00','2024-01-02 00:00:00.000000'),
('3','301.00','2024-02-03 00:00:00.000000'),
('4',NULL,'2024-02-02 00:00:00.000000'),
('5','5.00','2024-02-04 00:00:00.000000');

CREATE TABLE `orders` (
  `id` int(11) NOT NULL,
  `customer` int(11) DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  `sold_on` date DEFAULT NULL,
  `updated_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO orders VALUES
('2','2','20.00','2024-01-01','2024-01-02 00:00:00.000000'),
('3','1','301.00','2024-02-01','2024-02-03 00:00:00.000000'),
('4',NULL,NULL,'2024-02-01','2024-02-02 00:00:00.000000'),
('5','2','6.00','2024-02-04','2024-02-05 00:00:00.000000'),
('6','1','60.00','2024-02-06','2024-02-05 00:00:00.000000');

CREATE TABLE `overwritten` (
  `sold_on` date DEFAULT nullif('_incremental_overwritten_fb428d788e_mark','_incremental_overwritten_fb428d788e_mark'),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_overwritten_fb428d788e_scope` (`sold_on`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO overwritten VALUES
('2024-01-01','1.50'),
('2024-01-01','20.00'),
('2024-02-01','301.00'),
('2024-02-01',NULL),
('2024-02-04','5.00');

CREATE TABLE `ranked` (
  `id` int(11) DEFAULT nullif('_incremental_ranked_117924a4b0_mark','_incremental_ranked_117924a4b0_mark'),
  `place` bigint(20) DEFAULT NULL,
  KEY `_incremental_ranked_117924a4b0_key` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO ranked VALUES
('1','1'),
('2','1'),
('3','2'),
('4','1'),
('5','2');

CREATE TABLE `summed` (
  `customer` int(11) DEFAULT nullif('_incremental_summed_4072ac2186_mark','_incremental_summed_4072ac2186_mark'),
  `n` bigint(20) DEFAULT NULL,
  `total` decimal(31,2) DEFAULT NULL,
  KEY `_incremental_summed_4072ac2186_key` (`customer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO summed VALUES
('1','2','302.50'),
('2','2','25.00'),
(NULL,'1',NULL);

CREATE TABLE `unbuilt` (
  `id` int(11) DEFAULT nullif('_incremental_unbuilt_fc31b4d727_mark','_incremental_unbuilt_fc31b4d727_mark'),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_unbuilt_fc31b4d727_key` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

CREATE TABLE `versions` (
  `id` int(11) DEFAULT NULL,
  `customer` int(11) DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  `sold_on` date DEFAULT NULL,
  `updated_at` datetime(6) DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO versions VALUES
('1','1','1.50','2024-01-01','2024-01-01 00:00:00.000000'),
('2','2','20.00','2024-01-01','2024-01-02 00:00:00.000000'),
('3','1','300.00','2024-02-01','2024-02-01 00:00:00.000000'),
('3','1','301.00','2024-02-01','2024-02-03 00:00:00.000000'),
('4',NULL,NULL,'2024-02-01','2024-02-02 00:00:00.000000'),
('5','2','5.00','2024-02-04','2024-02-04 00:00:00.000000'),
('5','2','6.00','2024-02-04','2024-02-05 00:00:00.000000'),
('6','1','60.00','2024-02-06','2024-02-05 00:00:00.000000');

CREATE TABLE `whole` (
  `id` int(11) DEFAULT nullif('_incremental_whole_5d5766cf2d_mark','_incremental_whole_5d5766cf2d_mark'),
  KEY `_incremental_whole_5d5766cf2d_key` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;

INSERT INTO whole VALUES
('4'),
('5');

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_adopted_5d4686f6ad_seal` AS select '1b3cf9e4e15a626a43b26b30343dad0b' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_appended_278ac2a499_seal` AS select 'da602cd8e066ad8ee8b4cc41317e0645' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_applied_b4267ce93c_seal` AS select 'ed9ddb51a7fa53f2d05a9eb12d250118' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_batched_8425f902b3_seal` AS select '0301b205341f62d2c8c770dfcce25dd2' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_captured_b737815f5c_seal` AS select 'edfabe678bb1813a99cc7c56f5840f52' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_compared_c5fc270031_seal` AS select '6db7de1f5f374a3f1c45012e8e907ca5' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_direct_d15690f08a_seal` AS select 'ad8a8891e40d19641b9c905f944ec163' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_first_seen_519e82fec0_seal` AS select '9820cd326296592ae8d1c346300949cb' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_in_sets_6fb6a44281_seal` AS select 'caed12f4247a656119ba7185c43263da' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_joined_6b963cc1c2_seal` AS select '3374c72270d68a550891df6b8ca7aca6' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_latest_5e1e2bcac3_seal` AS select '2a8bca8268b3c138030eec7cbf8001f8' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_logged_7baa99652b_seal` AS select '899d313fd16fa287935c9e273ef71a7a' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_model_9372c470ee_seal` AS select '21498b7493e04d818c7c3d082334fc3c' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_overwritten_fb428d788e_seal` AS select '724c0dc90fa31ebf93af9d433fc14379' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_ranked_117924a4b0_seal` AS select '948ec28723435a68d36eeeb67af42884' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_summed_4072ac2186_seal` AS select 'edef09b1c69e49e58ba1805d6e6a96a5' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_unbuilt_fc31b4d727_seal` AS select 'cc935df363bba0342744ef3b94b71fa0' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_whole_5d5766cf2d_seal` AS select '0feb553dcb4975cf92fdd75d80a8790b' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `ever` AS select `v`.`id` AS `id`,`v`.`customer` AS `customer`,`v`.`amount` AS `amount`,`v`.`sold_on` AS `sold_on`,`v`.`updated_at` AS `updated_at` from `versions` `v` where `v`.`updated_at` = (select max(`versions`.`updated_at`) from `versions` where `versions`.`id` = `v`.`id`);

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_adopted` AS select `ever`.`id` AS `id`,`ever`.`amount` AS `amount` from `ever` union all select 0 AS `0`,cast(9 as decimal(9,2)) AS `CAST(9 AS decimal(9, 2))`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_appended` AS select `versions`.`id` AS `id`,`versions`.`amount` AS `amount` from `versions`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_applied` AS select `orders`.`id` AS `id`,`orders`.`amount` AS `amount` from `orders`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_batched` AS select `ever`.`id` AS `id`,`ever`.`sold_on` AS `sold_on`,`ever`.`amount` AS `amount` from `ever`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_captured` AS select `orders`.`customer` AS `customer`,max(`orders`.`amount`) AS `largest` from `orders` group by `orders`.`customer`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_compared` AS select `orders`.`customer` AS `customer` from `orders`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_direct` AS select `ever`.`id` AS `id`,`ever`.`amount` AS `amount` from `ever`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_first_seen` AS select `v`.`id` AS `id`,`v`.`amount` AS `amount` from `versions` `v` where `v`.`updated_at` = (select min(`versions`.`updated_at`) from `versions` where `versions`.`id` = `v`.`id`);

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_in_sets` AS select `orders`.`customer` AS `customer`,`orders`.`amount` AS `amount` from `orders`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_joined` AS select `customers`.`region` AS `region`,min(`ever`.`amount`) AS `smallest` from (`ever` left join `customers` on(`ever`.`customer` = `customers`.`customer`)) group by `customers`.`region`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_latest` AS select `ever`.`customer` AS `customer`,max(`ever`.`id`) AS `id` from `ever` group by `ever`.`customer`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_logged` AS select `versions`.`customer` AS `customer`,`versions`.`amount` AS `amount` from `versions`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_model` AS select `ever`.`id` AS `id`,`ever`.`amount` AS `amount`,`ever`.`updated_at` AS `updated_at` from `ever`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_overwritten` AS select `ever`.`sold_on` AS `sold_on`,`ever`.`amount` AS `amount` from `ever`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_ranked` AS select `ever`.`id` AS `id`,row_number() over ( partition by `ever`.`customer` order by `ever`.`id`) AS `place` from `ever`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_summed` AS select `ever`.`customer` AS `customer`,count(0) AS `n`,sum(`ever`.`amount`) AS `total` from `ever` group by `ever`.`customer`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_unbuilt` AS select `orders`.`id` AS `id`,`orders`.`amount` AS `amount` from `orders`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_whole` AS select `orders`.`id` AS `id` from `orders` order by `orders`.`id` desc limit 2;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `keyless` AS select `orders`.`customer` AS `customer`,`orders`.`amount` AS `amount`,`orders`.`updated_at` AS `updated_at` from `orders` where `orders`.`id` > 0;

CREATE DEFINER=`root`@`localhost` TRIGGER `_incremental_captured_b737815f5c_log_0bf4f5_ins` AFTER INSERT ON `orders` FOR EACH ROW _61dbb4b8b08b: BEGIN
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN
    DECLARE EXIT HANDLER FOR 1146 BEGIN END;
    INSERT INTO `_incremental_captured_b737815f5c_log_0bf4f5_ins` (id, keyed) VALUES (UUID_SHORT(), FALSE);
  END;
  INSERT INTO `_incremental_captured_b737815f5c_log_0bf4f5_ins` VALUES (UUID_SHORT(), true, NEW.`id`);
END;

CREATE DEFINER=`root`@`localhost` TRIGGER `_incremental_captured_b737815f5c_log_0bf4f5_upd` AFTER UPDATE ON `orders` FOR EACH ROW _5bfc5ff2a77e: BEGIN
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN
    DECLARE EXIT HANDLER FOR 1146 BEGIN END;
    INSERT INTO `_incremental_captured_b737815f5c_log_0bf4f5_upd` (id, keyed) VALUES (UUID_SHORT(), FALSE);
  END;
  INSERT INTO `_incremental_captured_b737815f5c_log_0bf4f5_upd` VALUES (UUID_SHORT(), true, NEW.`id`);
  IF NOT (OLD.`id` <=> NEW.`id`) THEN INSERT INTO `_incremental_captured_b737815f5c_log_0bf4f5_upd` VALUES (UUID_SHORT(), true, OLD.`id`); END IF;
END;

CREATE DEFINER=`root`@`localhost` TRIGGER `_incremental_captured_b737815f5c_log_0bf4f5_del` AFTER DELETE ON `orders` FOR EACH ROW _bbc3d1e98acc: BEGIN
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN
    DECLARE EXIT HANDLER FOR 1146 BEGIN END;
    INSERT INTO `_incremental_captured_b737815f5c_log_0bf4f5_del` (id, keyed) VALUES (UUID_SHORT(), FALSE);
  END;
  INSERT INTO `_incremental_captured_b737815f5c_log_0bf4f5_del` VALUES (UUID_SHORT(), true, OLD.`id`);
END;
