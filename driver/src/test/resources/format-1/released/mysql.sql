CREATE TABLE `_incremental_adopted_5d4686f6ad_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_adopted_5d4686f6ad_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`adopted` WITH (watermark = updated_at, full_refresh = false, adopt = true)
AS SELECT id, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=5480d937e2dc0908146a1e3d04315560
built.inherited=true
built.logic=1cf154df467ca5f2df2b0b4580973005
built.rows=6
built.storage=\\#1142
last.success=1798918400585
run.0=1798918400585 145 incremental 1 1 0
run.1=1798918394667 292 full 4 0 0 the table was adopted
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=ac6dae3eaeb7ecfec46891ea0d09123f
#d1f93b18-ca98-4b22-8b76-f8c99978599c');

CREATE TABLE `_incremental_appended_278ac2a499_mirror_0bf4f5` (
  `id` int NOT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  `_incremental_stamp` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_appended_278ac2a499_mirror_0bf4f5_2` (`_incremental_stamp`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_appended_278ac2a499_mirror_0bf4f5 VALUES
('3','301.00','2024-02-03 00:00:00.000000'),
('4',NULL,'2024-02-02 00:00:00.000000'),
('5','5.00','2024-02-04 00:00:00.000000');

CREATE TABLE `_incremental_appended_278ac2a499_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_appended_278ac2a499_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`appended` WITH (watermark = updated_at, strategy = \'append\', full_refresh = false)
AS SELECT id, amount FROM orders','built.helpers=db26eb1973b2ffa562583b3b6a778f96
built.indexes=0d67d28471247e227c1416180b705a59
built.logic=5f75e671cdb5c46f009a81d74c9b9d58
built.rows=6
built.storage=\\#1105
last.success=1798918398329
run.0=1798918398329 295 incremental 2 0 0
run.1=1798918390594 433 full 4 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=append
#b7389abc-efd6-4279-af14-912271d65bce');

CREATE TABLE `_incremental_applied_b4267ce93c_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_applied_b4267ce93c_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`applied` WITH (watermark = updated_at, deletes = \'apply\')
AS SELECT id, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=96e9639f2cb775739204024bcd1c87f6
built.logic=1cf154df467ca5f2df2b0b4580973005
built.rows=4
built.storage=\\#1071
last.success=1798918396067
run.0=1798918396067 175 incremental 1 1 1
run.1=1798918386294 501 full 4 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=ac6dae3eaeb7ecfec46891ea0d09123f
#ad251a5f-20ce-41a1-b0f2-03279bb16a76');

CREATE TABLE `_incremental_batched_8425f902b3_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_batched_8425f902b3_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`batched` WITH (lookback = 0, event_time = sold_on, batch_size = \'month\', full_refresh = false)
AS SELECT id, sold_on, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=44e1467d7ea1076261cffa3112ea430e
built.logic=70aa6cd33679fc73d9347b043ecd4e9d
built.rows=5
built.storage=\\#1130
last.success=1798918399950
run.0=1798918399950 207 incremental 1 1 0
run.1=1798918393184 672 full 4 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01
source.0.high=2024-02-01
source.0.latest=2024-02-01
source.0.name=event_time
source.0.storage=0bf4f555c9b76099ab2ac3b7607372bf\\:b92dd2a198e511c8d16febce8e4002f2
source.0.tracker=8469fb8162436308e4e9b3f49157c960
#01ace647-4559-419b-a222-43b58edd1d21');

CREATE TABLE `_incremental_captured_b737815f5c_log_0bf4f5_del` (
  `id` bigint unsigned NOT NULL,
  `keyed` tinyint(1) NOT NULL,
  `key1` int DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

CREATE TABLE `_incremental_captured_b737815f5c_log_0bf4f5_ins` (
  `id` bigint unsigned NOT NULL,
  `keyed` tinyint(1) NOT NULL,
  `key1` int DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_captured_b737815f5c_log_0bf4f5_ins VALUES
('102238436030676997','1','6');

CREATE TABLE `_incremental_captured_b737815f5c_log_0bf4f5_upd` (
  `id` bigint unsigned NOT NULL,
  `keyed` tinyint(1) NOT NULL,
  `key1` int DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_captured_b737815f5c_log_0bf4f5_upd VALUES
('102238436030676996','1','5');

CREATE TABLE `_incremental_captured_b737815f5c_mirror_0bf4f5` (
  `id` int NOT NULL,
  `customer` int DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_captured_b737815f5c_mirror_0bf4f5_2` (`customer`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_captured_b737815f5c_mirror_0bf4f5 VALUES
('2','2','20.00'),
('3','1','301.00'),
('4',NULL,NULL),
('5','2','5.00');

CREATE TABLE `_incremental_captured_b737815f5c_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_captured_b737815f5c_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`captured` WITH (tracking = \'change_log\')
AS SELECT customer, max(amount) AS largest FROM orders GROUP BY customer','built.helpers=6fac98051f14ec31cc0add18e9face39
built.indexes=fbde563f7acaff84911c9a2bad9628e9
built.logic=89ac4c7c3e2cd0a8c22c48f66d332b56
built.rows=3
built.storage=\\#1150
last.success=1798918400752
run.0=1798918400752 288 incremental 0 1 0 format_one.orders was compared, since its change log is new
run.1=1798918394989 574 full 3 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.log=1ed78308813e297c1e98b63f87c233d7
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=compare
#f0fc05e9-1973-4ab8-b4fa-213649938b9e');

CREATE TABLE `_incremental_compared_c5fc270031_mirror_0bf4f5` (
  `id` int NOT NULL,
  `customer` int DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_compared_c5fc270031_mirror_0bf4f5_2` (`customer`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_compared_c5fc270031_mirror_0bf4f5 VALUES
('2','2'),
('3','1'),
('4',NULL),
('5','2');

CREATE TABLE `_incremental_compared_c5fc270031_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_compared_c5fc270031_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`compared` WITH (full_refresh = false)
AS SELECT customer FROM orders','built.helpers=4a21ca84d7cb2a2676e22977cd24b582
built.indexes=ade7a55513e1962a51868bd0ddce0fb0
built.logic=3cb7ebd04f0faec8a3ea8dc28ffcb3a3
built.rows=4
built.storage=\\#1076
last.success=1798918396277
run.0=1798918396277 593 incremental 1 0 1
run.1=1798918386873 709 full 4 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=compare
#6c966091-547e-4106-9a7f-dd34fa076ed8');

CREATE TABLE `_incremental_direct_d15690f08a_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_direct_d15690f08a_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`direct` WITH (watermark = updated_at, full_refresh = false)
AS SELECT id, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=5ee473ad40e004bdebc68ebd0c681165
built.logic=1cf154df467ca5f2df2b0b4580973005
built.rows=5
built.storage=\\#1068
last.success=1798918395756
run.0=1798918395756 235 incremental 1 1 0
run.1=1798918384457 1719 full 4 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=ac6dae3eaeb7ecfec46891ea0d09123f
#aba8303a-4ebc-40d4-bc4d-e53ef83a15f9');

CREATE TABLE `_incremental_first_seen_519e82fec0_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_first_seen_519e82fec0_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`first_seen` WITH (watermark = updated_at, strategy = \'append\', unique_key = id)
AS SELECT id, amount FROM orders','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=d3479e184c18accd68cc0f5359a7d490
built.logic=2c028d769ef5e7441463bf1e2ca140ac
built.rows=5
built.storage=\\#1117
last.success=1798918398951
run.0=1798918398951 125 incremental 1 0 0
run.1=1798918391776 328 full 4 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=append
#7a38d094-1e31-4599-8d4e-5c7c525112b1');

CREATE TABLE `_incremental_in_sets_6fb6a44281_mirror_0bf4f5` (
  `id` int NOT NULL,
  `customer` int DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_in_sets_6fb6a44281_mirror_0bf4f5_2` (`customer`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_in_sets_6fb6a44281_mirror_0bf4f5 VALUES
('2','2','20.00'),
('3','1','301.00'),
('4',NULL,NULL),
('5','2','5.00');

CREATE TABLE `_incremental_in_sets_6fb6a44281_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_in_sets_6fb6a44281_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`in_sets` WITH (watermark = updated_at, deletes = \'apply\', strategy = \'delete+insert\', unique_key = customer)
AS SELECT customer, amount FROM orders','built.helpers=9580632d6be7b62a4ac857b38e52af9e
built.indexes=bbe26202f9ea31faa917e41f0d128a56
built.logic=b990fa02babb4c96037f3f131533e95a
built.rows=4
built.storage=\\#1122
last.success=1798918399096
run.0=1798918399096 424 incremental 2 0 2
run.1=1798918392164 546 full 4 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=ac6dae3eaeb7ecfec46891ea0d09123f
#f0af3b25-75da-4080-94c3-1c192602c8ab');

CREATE TABLE `_incremental_joined_6b963cc1c2_mirror_0bf4f5` (
  `id` int NOT NULL,
  `customer` int DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_joined_6b963cc1c2_mirror_0bf4f5_2` (`customer`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_joined_6b963cc1c2_mirror_0bf4f5 VALUES
('1','1','1.50'),
('2','2','20.00'),
('3','1','301.00'),
('4',NULL,NULL),
('5','2','5.00');

CREATE TABLE `_incremental_joined_6b963cc1c2_mirror_700802` (
  `customer` int NOT NULL,
  `region` varchar(9) DEFAULT NULL,
  PRIMARY KEY (`customer`),
  KEY `_incremental_joined_6b963cc1c2_mirror_700802_2` (`region`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_joined_6b963cc1c2_mirror_700802 VALUES
('1','north'),
('2','it\'s \\ é');

CREATE TABLE `_incremental_joined_6b963cc1c2_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_joined_6b963cc1c2_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`joined` WITH (full_refresh = false)
REFRESH ON CHANGES IN (`orders` WITH (watermark = updated_at), `customers`)
AS SELECT region, min(amount) AS smallest FROM orders LEFT JOIN customers USING (customer) GROUP BY region','built.helpers=0f3407f88b5a98af5a2bc9d9e33e8ca5
built.indexes=9883a7ea09bd9c1abf238377f3ea0b2e
built.logic=a48bf0627a083f970a455e8b56139236
built.rows=3
built.storage=\\#1090
last.success=1798918397291
run.0=1798918397291 472 incremental 0 1 0
run.1=1798918388674 851 full 3 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.name=format_one.customers
source.0.storage=
source.0.tracker=compare
source.1.bound=2024-02-01 00\\:00\\:00.000000
source.1.high=2024-02-04 00\\:00\\:00.000000
source.1.latest=2024-02-01 00\\:00\\:00.000000
source.1.name=format_one.orders
source.1.storage=
source.1.tracker=ac6dae3eaeb7ecfec46891ea0d09123f
#370a035f-098d-41ce-bc2a-265571f62b48');

CREATE TABLE `_incremental_latest_5e1e2bcac3_mirror_0bf4f5` (
  `id` int NOT NULL,
  `customer` int DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_latest_5e1e2bcac3_mirror_0bf4f5_2` (`customer`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_latest_5e1e2bcac3_mirror_0bf4f5 VALUES
('1','1'),
('2','2'),
('3','1'),
('4',NULL),
('5','2');

CREATE TABLE `_incremental_latest_5e1e2bcac3_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_latest_5e1e2bcac3_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`latest` WITH (watermark = updated_at, unique_key = customer, latest_by = id, full_refresh = false)
AS SELECT customer, id FROM orders','built.helpers=c11aa25bbf9cded9b79898494f55d508
built.indexes=67e93a5cb60da361251fff68f174685f
built.logic=8ba563ef19e714c40f7de74b385c2609
built.rows=3
built.storage=\\#1100
last.success=1798918398078
run.0=1798918398078 236 incremental 0 1 0
run.1=1798918390056 492 full 3 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=ac6dae3eaeb7ecfec46891ea0d09123f
#0aee8cff-78bb-4c87-b847-e1b0dfab6f47');

CREATE TABLE `_incremental_logged_7baa99652b_mirror_0bf4f5` (
  `id` int NOT NULL,
  `customer` int DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  `updated_at` datetime(6) DEFAULT NULL,
  `_incremental_stamp` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_logged_7baa99652b_mirror_0bf4f5_2` (`_incremental_stamp`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_logged_7baa99652b_mirror_0bf4f5 VALUES
('3','1','301.00','2024-02-03 00:00:00.000000','2024-02-03 00:00:00.000000'),
('4',NULL,NULL,'2024-02-02 00:00:00.000000','2024-02-02 00:00:00.000000'),
('5','2','5.00','2024-02-04 00:00:00.000000','2024-02-04 00:00:00.000000');

CREATE TABLE `_incremental_logged_7baa99652b_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_logged_7baa99652b_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`logged` WITH (watermark = updated_at, strategy = \'append\')
AS SELECT customer, amount FROM keyless','built.helpers=9e86116ce283d7dcfb69967dcc1f3aeb
built.indexes=0d67d28471247e227c1416180b705a59
built.logic=1c16e56fa84121908dfd58fa4c992e92
built.rows=6
built.storage=\\#1114
last.success=1798918398656
run.0=1798918398656 280 incremental 2 0 0
run.1=1798918391086 622 full 4 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=append
#53e784e4-3b77-419b-84af-0540ec0e59dd');

CREATE TABLE `_incremental_model_9372c470ee_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_model_9372c470ee_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`model`
AS {{ config(materialized=\'incremental\', unique_key=\'id\', full_refresh=false) }}
SELECT id, amount, updated_at FROM {{ ref(\'orders\') }}
{% if is_incremental() %} WHERE updated_at > (SELECT max(updated_at) FROM {{ this }}) {% endif %}','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=add18b4276ef2ca7800b8d73398a4278
built.logic=93ee707859ef9a33c4b0612d45ab7ea3
built.rows=5
built.storage=\\#1137
last.success=1798918400176
run.0=1798918400176 162 incremental 1 1 0
run.1=1798918393884 303 full 4 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
#4eb095c7-d17a-40b1-ae77-8fe38dc97074');

CREATE TABLE `_incremental_overwritten_fb428d788e_mirror_0bf4f5` (
  `id` int NOT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  `sold_on` date DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_overwritten_fb428d788e_mirror_0bf4f5_2` (`sold_on`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_overwritten_fb428d788e_mirror_0bf4f5 VALUES
('1','1.50','2024-01-01'),
('2','20.00','2024-01-01'),
('3','301.00','2024-02-01'),
('4',NULL,'2024-02-01'),
('5','5.00','2024-02-04');

CREATE TABLE `_incremental_overwritten_fb428d788e_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_overwritten_fb428d788e_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`overwritten` WITH (watermark = updated_at, partition_by = sold_on, full_refresh = false)
AS SELECT sold_on, amount FROM orders','built.helpers=62d069209a06fb213168c80e04205884
built.indexes=996c560683436e6d4cf4c4b71ba165ba
built.logic=1ad403992cbd7a5f9446a3e15c582194
built.rows=5
built.storage=\\#1127
last.success=1798918399545
run.0=1798918399545 389 incremental 2 0 1
run.1=1798918392755 365 full 4 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=ac6dae3eaeb7ecfec46891ea0d09123f
#d5729e2c-7f24-4ae9-80bb-29baee933620');

CREATE TABLE `_incremental_ranked_117924a4b0_mirror_0bf4f5` (
  `id` int NOT NULL,
  `customer` int DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `_incremental_ranked_117924a4b0_mirror_0bf4f5_2` (`customer`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_ranked_117924a4b0_mirror_0bf4f5 VALUES
('1','1'),
('2','2'),
('3','1'),
('4',NULL),
('5','2');

CREATE TABLE `_incremental_ranked_117924a4b0_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_ranked_117924a4b0_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`ranked` WITH (watermark = updated_at, lookback = \'1 hour\')
AS SELECT id, row_number() OVER (PARTITION BY customer ORDER BY id) AS place FROM orders','built.helpers=8c8a9b5524dddf5ccebb8513a985cf81
built.indexes=5fddf936edc5d8561bd19ed92604a73b
built.logic=6b476b0e2255406702da4ec9f2a11118
built.rows=5
built.storage=\\#1095
last.success=1798918397784
run.0=1798918397784 288 incremental 1 0 0
run.1=1798918389575 413 full 4 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-03 23\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-03 23\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=1a595aafe956861f4534dca5aabb567f
#1c412519-37d1-4f71-8685-a3ac2c336109');

CREATE TABLE `_incremental_summed_4072ac2186_mirror_0bf4f5` (
  `id` int NOT NULL,
  `customer` int DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  PRIMARY KEY (`id`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_summed_4072ac2186_mirror_0bf4f5 VALUES
('1','1','1.50'),
('2','2','20.00'),
('3','1','301.00'),
('4',NULL,NULL),
('5','2','5.00');

CREATE TABLE `_incremental_summed_4072ac2186_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_summed_4072ac2186_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`summed` WITH (watermark = updated_at, full_refresh = false)
AS SELECT customer, count(*) AS n, sum(amount) AS total FROM orders GROUP BY customer','built.helpers=74b863d713cec90e32a034eed2d8287f
built.indexes=11a2e930358f61bce4b8b76a4c83ba12
built.logic=8f7e36a387f57d5d0f6ccfe1ce49b585
built.rows=3
built.storage=\\#1083
last.success=1798918396889
run.0=1798918396889 386 incremental 0 2 0
run.1=1798918387643 928 full 3 0 0 the first build
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
source.0.bound=2024-02-01 00\\:00\\:00.000000
source.0.high=2024-02-04 00\\:00\\:00.000000
source.0.latest=2024-02-01 00\\:00\\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=ac6dae3eaeb7ecfec46891ea0d09123f
#93d22cb0-22f3-469f-a65f-984efdb469eb');

CREATE TABLE `_incremental_summed_4072ac2186_totals` (
  `_k0` int DEFAULT NULL,
  `_rows` bigint DEFAULT '0',
  `_count0` bigint DEFAULT '0',
  `_count1` bigint DEFAULT '0',
  `_sum1` decimal(31,2) DEFAULT '0.00',
  KEY `_incremental_summed_4072ac2186_totals_1` (`_k0`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO _incremental_summed_4072ac2186_totals VALUES
('1','2','2','2','302.50'),
('2','2','2','2','25.00'),
(NULL,'1','1','0','0.00');

CREATE TABLE `_incremental_unbuilt_fc31b4d727_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_unbuilt_fc31b4d727_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`unbuilt` WITH (watermark = updated_at, deletes = \'apply\', full_refresh = false)
AS SELECT id, amount FROM orders','setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM');

CREATE TABLE `_incremental_whole_5d5766cf2d_state` (
  `format` int DEFAULT '0',
  `definition` mediumtext,
  `facts` mediumtext
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='sealed';

INSERT INTO _incremental_whole_5d5766cf2d_state VALUES
('1','CREATE INCREMENTAL TABLE `format_one`.`whole` WITH (full_refresh = false)
AS SELECT id FROM orders ORDER BY id DESC LIMIT 2','built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=38b9c9728d06ddcf64ed4cc970f1e3d0
built.logic=502c29be925b9af1bf12e086bcc7c83d
built.rows=2
built.storage=\\#1140
last.success=1798918400374
run.0=1798918400374 196 full 1 0 1 the SELECT has LIMIT
run.1=1798918394234 382 full 2 0 0 the first build; the SELECT has LIMIT
setting.block_encryption_mode=aes-128-ecb
setting.collation_connection=utf8mb4_0900_ai_ci
setting.default_week_format=0
setting.div_precision_increment=4
setting.group_concat_max_len=1024
setting.lc_time_names=en_US
setting.search_path=
setting.sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
setting.time_zone=SYSTEM
#e722a950-a866-438a-81f6-f8991a96bc87');

CREATE TABLE `adopted` (
  `id` int DEFAULT (nullif(_utf8mb4'_incremental_adopted_5d4686f6ad_mark',_utf8mb4'_incremental_adopted_5d4686f6ad_mark')),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_adopted_5d4686f6ad_key` (`id`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO adopted VALUES
('0','9.00'),
('1','1.50'),
('2','20.00'),
('3','301.00'),
('4',NULL),
('5','5.00');

CREATE TABLE `appended` (
  `id` int DEFAULT (nullif(_utf8mb4'_incremental_appended_278ac2a499_mark',_utf8mb4'_incremental_appended_278ac2a499_mark')),
  `amount` decimal(9,2) DEFAULT NULL
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO appended VALUES
('1','1.50'),
('2','20.00'),
('3','300.00'),
('3','301.00'),
('4',NULL),
('5','5.00');

CREATE TABLE `applied` (
  `id` int DEFAULT (nullif(_utf8mb4'_incremental_applied_b4267ce93c_mark',_utf8mb4'_incremental_applied_b4267ce93c_mark')),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_applied_b4267ce93c_key` (`id`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO applied VALUES
('2','20.00'),
('3','301.00'),
('4',NULL),
('5','5.00');

CREATE TABLE `batched` (
  `id` int DEFAULT (nullif(_utf8mb4'_incremental_batched_8425f902b3_mark',_utf8mb4'_incremental_batched_8425f902b3_mark')),
  `sold_on` date DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_batched_8425f902b3_key` (`id`),
  KEY `_incremental_batched_8425f902b3_scope` (`sold_on`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO batched VALUES
('1','2024-01-01','1.50'),
('2','2024-01-01','20.00'),
('3','2024-02-01','301.00'),
('4','2024-02-01',NULL),
('5','2024-02-04','5.00');

CREATE TABLE `captured` (
  `customer` int DEFAULT (nullif(_utf8mb4'_incremental_captured_b737815f5c_mark',_utf8mb4'_incremental_captured_b737815f5c_mark')),
  `largest` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_captured_b737815f5c_key` (`customer`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO captured VALUES
('1','301.00'),
('2','20.00'),
(NULL,NULL);

CREATE TABLE `compared` (
  `customer` int DEFAULT (nullif(_utf8mb4'_incremental_compared_c5fc270031_mark',_utf8mb4'_incremental_compared_c5fc270031_mark')),
  KEY `_incremental_compared_c5fc270031_scope` (`customer`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO compared VALUES
('1'),
('2'),
('2'),
(NULL);

CREATE TABLE `customers` (
  `customer` int NOT NULL,
  `region` varchar(9) DEFAULT NULL,
  PRIMARY KEY (`customer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO customers VALUES
('1','north'),
('2','it\'s \\ é');

CREATE TABLE `direct` (
  `id` int DEFAULT (nullif(_utf8mb4'_incremental_direct_d15690f08a_mark',_utf8mb4'_incremental_direct_d15690f08a_mark')),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_direct_d15690f08a_key` (`id`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO direct VALUES
('1','1.50'),
('2','20.00'),
('3','301.00'),
('4',NULL),
('5','5.00');

CREATE TABLE `first_seen` (
  `id` int DEFAULT (nullif(_utf8mb4'_incremental_first_seen_519e82fec0_mark',_utf8mb4'_incremental_first_seen_519e82fec0_mark')),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_first_seen_519e82fec0_key` (`id`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO first_seen VALUES
('1','1.50'),
('2','20.00'),
('3','300.00'),
('4',NULL),
('5','5.00');

CREATE TABLE `in_sets` (
  `customer` int DEFAULT (nullif(_utf8mb4'_incremental_in_sets_6fb6a44281_mark',_utf8mb4'_incremental_in_sets_6fb6a44281_mark')),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_in_sets_6fb6a44281_scope` (`customer`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO in_sets VALUES
('1','301.00'),
('2','20.00'),
('2','5.00'),
(NULL,NULL);

CREATE TABLE `joined` (
  `region` varchar(9) DEFAULT (nullif(_utf8mb4'_incremental_joined_6b963cc1c2_mark',_utf8mb4'_incremental_joined_6b963cc1c2_mark')),
  `smallest` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_joined_6b963cc1c2_key` (`region`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO joined VALUES
('it\'s \\ é','5.00'),
('north','1.50'),
(NULL,NULL);

CREATE TABLE `latest` (
  `customer` int DEFAULT (nullif(_utf8mb4'_incremental_latest_5e1e2bcac3_mark',_utf8mb4'_incremental_latest_5e1e2bcac3_mark')),
  `id` int DEFAULT NULL,
  KEY `_incremental_latest_5e1e2bcac3_key` (`customer`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO latest VALUES
('1','3'),
('2','5'),
(NULL,'4');

CREATE TABLE `logged` (
  `customer` int DEFAULT (nullif(_utf8mb4'_incremental_logged_7baa99652b_mark',_utf8mb4'_incremental_logged_7baa99652b_mark')),
  `amount` decimal(9,2) DEFAULT NULL
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO logged VALUES
('1','1.50'),
('1','300.00'),
('1','301.00'),
('2','20.00'),
('2','5.00'),
(NULL,NULL);

CREATE TABLE `model` (
  `id` int DEFAULT (nullif(_utf8mb4'_incremental_model_9372c470ee_mark',_utf8mb4'_incremental_model_9372c470ee_mark')),
  `amount` decimal(9,2) DEFAULT NULL,
  `updated_at` datetime(6) DEFAULT NULL,
  KEY `_incremental_model_9372c470ee_key` (`id`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO model VALUES
('1','1.50','2024-01-01 00:00:00.000000'),
('2','20.00','2024-01-02 00:00:00.000000'),
('3','301.00','2024-02-03 00:00:00.000000'),
('4',NULL,'2024-02-02 00:00:00.000000'),
('5','5.00','2024-02-04 00:00:00.000000');

CREATE TABLE `orders` (
  `id` int NOT NULL,
  `customer` int DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  `sold_on` date DEFAULT NULL,
  `updated_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO orders VALUES
('2','2','20.00','2024-01-01','2024-01-02 00:00:00.000000'),
('3','1','301.00','2024-02-01','2024-02-03 00:00:00.000000'),
('4',NULL,NULL,'2024-02-01','2024-02-02 00:00:00.000000'),
('5','2','6.00','2024-02-04','2024-02-05 00:00:00.000000'),
('6','1','60.00','2024-02-06','2024-02-05 00:00:00.000000');

CREATE TABLE `overwritten` (
  `sold_on` date DEFAULT (nullif(_utf8mb4'_incremental_overwritten_fb428d788e_mark',_utf8mb4'_incremental_overwritten_fb428d788e_mark')),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_overwritten_fb428d788e_scope` (`sold_on`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO overwritten VALUES
('2024-01-01','1.50'),
('2024-01-01','20.00'),
('2024-02-01','301.00'),
('2024-02-01',NULL),
('2024-02-04','5.00');

CREATE TABLE `ranked` (
  `id` int DEFAULT (nullif(_utf8mb4'_incremental_ranked_117924a4b0_mark',_utf8mb4'_incremental_ranked_117924a4b0_mark')),
  `place` bigint unsigned DEFAULT NULL,
  KEY `_incremental_ranked_117924a4b0_key` (`id`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO ranked VALUES
('1','1'),
('2','1'),
('3','2'),
('4','1'),
('5','2');

CREATE TABLE `summed` (
  `customer` int DEFAULT (nullif(_utf8mb4'_incremental_summed_4072ac2186_mark',_utf8mb4'_incremental_summed_4072ac2186_mark')),
  `n` bigint DEFAULT NULL,
  `total` decimal(31,2) DEFAULT NULL,
  KEY `_incremental_summed_4072ac2186_key` (`customer`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO summed VALUES
('1','2','302.50'),
('2','2','25.00'),
(NULL,'1',NULL);

CREATE TABLE `unbuilt` (
  `id` int DEFAULT (nullif(_utf8mb4'_incremental_unbuilt_fc31b4d727_mark',_utf8mb4'_incremental_unbuilt_fc31b4d727_mark')),
  `amount` decimal(9,2) DEFAULT NULL,
  KEY `_incremental_unbuilt_fc31b4d727_key` (`id`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

CREATE TABLE `versions` (
  `id` int DEFAULT NULL,
  `customer` int DEFAULT NULL,
  `amount` decimal(9,2) DEFAULT NULL,
  `sold_on` date DEFAULT NULL,
  `updated_at` datetime(6) DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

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
  `id` int DEFAULT (nullif(_utf8mb4'_incremental_whole_5d5766cf2d_mark',_utf8mb4'_incremental_whole_5d5766cf2d_mark')),
  KEY `_incremental_whole_5d5766cf2d_key` (`id`)
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;

INSERT INTO whole VALUES
('4'),
('5');

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_adopted_5d4686f6ad_seal` AS select 'fd58a12b3ee2912f9b437de0fb7a7507' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_appended_278ac2a499_seal` AS select '36636ea190fc0ffaa5ed4514ad44252e' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_applied_b4267ce93c_seal` AS select 'c34ec9de9ca51b1b2ad0d5ce98d1fa1f' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_batched_8425f902b3_seal` AS select 'd4cf8f6fb396502fe72b3655f924a317' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_captured_b737815f5c_seal` AS select '0965da19c2777b2480ce5473cfd025df' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_compared_c5fc270031_seal` AS select '1de371ffc56ab0254e2cf820dc6e4b84' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_direct_d15690f08a_seal` AS select 'df123c8867d0d7af71aac3df35621e6b' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_first_seen_519e82fec0_seal` AS select '9d525600a899d2a94006b32927e06b4e' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_in_sets_6fb6a44281_seal` AS select 'd2b8e17a82b9debc17112a5e71a397a3' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_joined_6b963cc1c2_seal` AS select 'bf6fcb99105966f0f12c5535615b0948' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_latest_5e1e2bcac3_seal` AS select '787c2f69b5dbc21d534abaacece25f22' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_logged_7baa99652b_seal` AS select '69fe221fe265acc175974c101146b2f6' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_model_9372c470ee_seal` AS select '54b35f1897b15c4db998c598eb22a2bf' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_overwritten_fb428d788e_seal` AS select '87559e98a2407396823eddaba6ed7968' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_ranked_117924a4b0_seal` AS select 'b4edbc324ed0f878e0411ee0119473aa' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_summed_4072ac2186_seal` AS select 'bd9861ddce2b5d226ed274943b5354db' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_unbuilt_fc31b4d727_seal` AS select 'fff86f17ae16fe20ad96c20ec9b4f7d4' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY INVOKER VIEW `_incremental_whole_5d5766cf2d_seal` AS select '43c9d520cd6f5bfea9fcff4bd6e130d4' AS `digests`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `ever` AS select `v`.`id` AS `id`,`v`.`customer` AS `customer`,`v`.`amount` AS `amount`,`v`.`sold_on` AS `sold_on`,`v`.`updated_at` AS `updated_at` from `versions` `v` where (`v`.`updated_at` = (select max(`versions`.`updated_at`) from `versions` where (`versions`.`id` = `v`.`id`)));

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_adopted` AS select `ever`.`id` AS `id`,`ever`.`amount` AS `amount` from `ever` union all select 0 AS `0`,cast(9 as decimal(9,2)) AS `CAST(9 AS decimal(9, 2))`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_appended` AS select `versions`.`id` AS `id`,`versions`.`amount` AS `amount` from `versions`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_applied` AS select `orders`.`id` AS `id`,`orders`.`amount` AS `amount` from `orders`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_batched` AS select `ever`.`id` AS `id`,`ever`.`sold_on` AS `sold_on`,`ever`.`amount` AS `amount` from `ever`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_captured` AS select `orders`.`customer` AS `customer`,max(`orders`.`amount`) AS `largest` from `orders` group by `orders`.`customer`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_compared` AS select `orders`.`customer` AS `customer` from `orders`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_direct` AS select `ever`.`id` AS `id`,`ever`.`amount` AS `amount` from `ever`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_first_seen` AS select `v`.`id` AS `id`,`v`.`amount` AS `amount` from `versions` `v` where (`v`.`updated_at` = (select min(`versions`.`updated_at`) from `versions` where (`versions`.`id` = `v`.`id`)));

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_in_sets` AS select `orders`.`customer` AS `customer`,`orders`.`amount` AS `amount` from `orders`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_joined` AS select `customers`.`region` AS `region`,min(`ever`.`amount`) AS `smallest` from (`ever` left join `customers` on((`ever`.`customer` = `customers`.`customer`))) group by `customers`.`region`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_latest` AS select `ever`.`customer` AS `customer`,max(`ever`.`id`) AS `id` from `ever` group by `ever`.`customer`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_logged` AS select `versions`.`customer` AS `customer`,`versions`.`amount` AS `amount` from `versions`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_model` AS select `ever`.`id` AS `id`,`ever`.`amount` AS `amount`,`ever`.`updated_at` AS `updated_at` from `ever`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_overwritten` AS select `ever`.`sold_on` AS `sold_on`,`ever`.`amount` AS `amount` from `ever`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_ranked` AS select `ever`.`id` AS `id`,row_number() OVER (PARTITION BY `ever`.`customer` ORDER BY `ever`.`id` )  AS `place` from `ever`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_summed` AS select `ever`.`customer` AS `customer`,count(0) AS `n`,sum(`ever`.`amount`) AS `total` from `ever` group by `ever`.`customer`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_unbuilt` AS select `orders`.`id` AS `id`,`orders`.`amount` AS `amount` from `orders`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `expected_whole` AS select `orders`.`id` AS `id` from `orders` order by `orders`.`id` desc limit 2;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `keyless` AS select `orders`.`customer` AS `customer`,`orders`.`amount` AS `amount`,`orders`.`updated_at` AS `updated_at` from `orders` where (`orders`.`id` > 0);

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
