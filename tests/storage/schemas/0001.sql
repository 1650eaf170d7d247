-- A small bot for books, as schema 0001 stored it. Never edit this; add a file for each new schema.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE attendance (
	listing_id INTEGER NOT NULL,
	member_id INTEGER NOT NULL,
	vote INTEGER,
	CONSTRAINT pk_attendance PRIMARY KEY (listing_id, member_id),
	CONSTRAINT fk_attendance_listing_id FOREIGN KEY(listing_id) REFERENCES listing (id) ON DELETE CASCADE,
	CONSTRAINT fk_attendance_member_id FOREIGN KEY(member_id) REFERENCES member (id) ON DELETE CASCADE
);
INSERT INTO "attendance" VALUES(5,1,NULL);
CREATE TABLE blob (
	name VARCHAR NOT NULL,
	data BLOB NOT NULL,
	CONSTRAINT pk_blob PRIMARY KEY (name)
);
INSERT INTO "blob" VALUES('prior',X'');
CREATE TABLE change (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	member_id INTEGER NOT NULL,
	source VARCHAR NOT NULL,
	"before" JSON NOT NULL,
	made_at DATETIME NOT NULL,
	CONSTRAINT fk_change_member_id FOREIGN KEY(member_id) REFERENCES member (id) ON DELETE CASCADE
);
INSERT INTO "change" VALUES(1,1,'5000000000:5000000006:671515668','{"3": []}','2027-01-06 12:00:06.000000');
INSERT INTO "change" VALUES(2,1,'','{"2": []}','2027-01-06 12:00:08.000000');
INSERT INTO "change" VALUES(3,1,'','{"31": []}','2027-01-06 12:00:18.000000');
INSERT INTO "change" VALUES(4,2,'file:5000000003:5000000019','{"32": [], "33": [], "2": []}','2027-01-06 12:00:20.000000');
CREATE TABLE dialog (
	member_id INTEGER NOT NULL,
	chat BIGINT NOT NULL,
	state VARCHAR NOT NULL,
	updated_at DATETIME NOT NULL,
	CONSTRAINT pk_dialog PRIMARY KEY (member_id, chat),
	CONSTRAINT fk_dialog_member_id FOREIGN KEY(member_id) REFERENCES member (id) ON DELETE CASCADE
);
INSERT INTO "dialog" VALUES(1,5000000000,'{"awaited":{"action":"features","numbers":[31,0]},"notes":{"539832833":"{\"score\":7.0}","1866345507":"Nowhere Much","1530144405":"Nowhere Much 7"},"rating":{"item":31,"offers":[28,30,21,26,29,15]},"listing":3,"listed_revision":1832168655,"last_press":["5000000017:1:add:1:1866345507:539832833",1799236818.0]}','2027-01-06 12:00:18.000000');
INSERT INTO "dialog" VALUES(2,5000000003,'{"awaited":{"action":"score","numbers":[2,0,0]},"listing":4,"listed_revision":1432951889}','2027-01-06 12:00:32.000000');
INSERT INTO "dialog" VALUES(1,-5000000021,'{"last_press":["5000000026:1:in:0:5:1",1799236828.0]}','2027-01-06 12:00:28.000000');
CREATE TABLE digest (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	member_id INTEGER,
	group_id INTEGER,
	thread BIGINT,
	period VARCHAR NOT NULL,
	day INTEGER NOT NULL,
	minute INTEGER NOT NULL,
	request VARCHAR NOT NULL,
	due_at DATETIME,
	sent_on DATE,
	unanswered INTEGER NOT NULL,
	recent JSON NOT NULL,
	CONSTRAINT fk_digest_group_id FOREIGN KEY(group_id) REFERENCES group_chat (id) ON DELETE CASCADE,
	CONSTRAINT fk_digest_member_id FOREIGN KEY(member_id) REFERENCES member (id) ON DELETE CASCADE
);
INSERT INTO "digest" VALUES(1,1,NULL,NULL,'weekly',4,1110,'','2027-01-08 17:30:00.000000',NULL,0,'[]');
CREATE TABLE doubt (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	member_id INTEGER NOT NULL,
	change_id INTEGER,
	record VARCHAR NOT NULL,
	candidates JSON NOT NULL,
	CONSTRAINT fk_doubt_change_id FOREIGN KEY(change_id) REFERENCES change (id) ON DELETE CASCADE,
	CONSTRAINT fk_doubt_member_id FOREIGN KEY(member_id) REFERENCES member (id) ON DELETE CASCADE
);
INSERT INTO "doubt" VALUES(1,2,NULL,'{"source":"a.csv","line":5,"title":"Wuthering","year":null,"original_title":"","keys":[],"kind":"rating","score":6.0,"date":null,"context":"","features":{}}','[5]');
CREATE TABLE feature (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	name VARCHAR NOT NULL,
	"key" VARCHAR NOT NULL,
	kind VARCHAR NOT NULL,
	hidden BOOLEAN NOT NULL,
	member_id INTEGER,
	merged_into INTEGER,
	CONSTRAINT fk_feature_member_id FOREIGN KEY(member_id) REFERENCES member (id) ON DELETE CASCADE,
	CONSTRAINT fk_feature_merged_into FOREIGN KEY(merged_into) REFERENCES feature (id) ON DELETE CASCADE,
	CONSTRAINT uq_feature_key UNIQUE ("key")
);
INSERT INTO "feature" VALUES(1,'prose','prose','criterion',0,NULL,NULL);
INSERT INTO "feature" VALUES(2,'characters','characters','criterion',0,NULL,NULL);
INSERT INTO "feature" VALUES(3,'plot','plot','criterion',0,NULL,NULL);
INSERT INTO "feature" VALUES(4,'sci-fi','scifi','genre',0,NULL,NULL);
INSERT INTO "feature" VALUES(5,'comedy','comedy','genre',0,NULL,NULL);
INSERT INTO "feature" VALUES(6,'crime','crime','genre',0,NULL,NULL);
INSERT INTO "feature" VALUES(7,'fantasy','fantasy','genre',0,NULL,NULL);
INSERT INTO "feature" VALUES(8,'adventure','adventure','genre',0,NULL,NULL);
INSERT INTO "feature" VALUES(9,'horror','horror','genre',0,NULL,NULL);
INSERT INTO "feature" VALUES(10,'classic','classic','genre',0,NULL,NULL);
INSERT INTO "feature" VALUES(11,'romance','romance','genre',0,NULL,NULL);
INSERT INTO "feature" VALUES(12,'dystopia','dystopia','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(13,'quest','quest','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(14,'twist ending','twistending','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(15,'friendship','friendship','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(16,'gentle','gentle','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(17,'animals','animals','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(18,'detective','detective','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(19,'gripping','gripping','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(20,'philosophical','philosophical','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(21,'whimsical','whimsical','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(22,'sea','sea','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(23,'revenge','revenge','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(24,'growing up','growingup','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(25,'gothic','gothic','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(26,'sad','sad','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(27,'science','science','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(28,'dark','dark','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(29,'slow','slow','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(30,'society','society','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(31,'family','family','label',0,NULL,NULL);
INSERT INTO "feature" VALUES(32,'witty','witty','label',0,NULL,NULL);
CREATE TABLE group_chat (
	id INTEGER NOT NULL,
	chat BIGINT NOT NULL,
	zone VARCHAR NOT NULL,
	CONSTRAINT pk_group_chat PRIMARY KEY (id),
	CONSTRAINT uq_group_chat_chat UNIQUE (chat)
);
INSERT INTO "group_chat" VALUES(1,-5000000021,'');
CREATE TABLE inbox (
	id INTEGER NOT NULL,
	update_id BIGINT NOT NULL,
	lane BIGINT,
	event VARCHAR,
	attempts INTEGER NOT NULL,
	worker VARCHAR,
	received_at DATETIME NOT NULL,
	CONSTRAINT pk_inbox PRIMARY KEY (id),
	CONSTRAINT uq_inbox_update_id UNIQUE (update_id)
);
INSERT INTO "inbox" VALUES(1,1,5000000003,'{"origin":{"chat":5000000003,"account":5000000003,"name":"Ann","thread":null,"message":7},"text":"Emma 4","edited":false,"kind":"text"}',0,NULL,'2027-01-06 12:00:32.000000');
CREATE TABLE invite (
	fingerprint VARCHAR NOT NULL,
	role VARCHAR NOT NULL,
	expires_at DATETIME NOT NULL,
	CONSTRAINT pk_invite PRIMARY KEY (fingerprint)
);
INSERT INTO "invite" VALUES('5270eefb644261c78b7c9188e7ce7030e7ad41dd71b59a8b6209d2966d2c5f03','member','2027-01-13 12:00:12.000000');
CREATE TABLE item (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	title VARCHAR NOT NULL,
	name_key VARCHAR NOT NULL,
	year INTEGER,
	age INTEGER,
	minutes INTEGER,
	seen INTEGER,
	liked INTEGER,
	aliases JSON NOT NULL,
	genres JSON NOT NULL,
	labels JSON NOT NULL,
	facts JSON NOT NULL,
	member_id INTEGER,
	merged_into INTEGER,
	CONSTRAINT fk_item_member_id FOREIGN KEY(member_id) REFERENCES member (id) ON DELETE CASCADE,
	CONSTRAINT fk_item_merged_into FOREIGN KEY(merged_into) REFERENCES item (id) ON DELETE CASCADE
);
INSERT INTO "item" VALUES(1,'Pride and Prejudice','prideandprejudice',1813,12,NULL,5,5,'[]','[11, 10]','{"32": 1.0, "31": 0.67, "30": 1.0}','{"author": ["Jane Austen"]}',NULL,NULL);
INSERT INTO "item" VALUES(2,'Emma','emma',1815,12,NULL,4,4,'[]','[11, 10]','{"32": 1.0, "30": 1.0, "29": 0.33}','{"author": ["Jane Austen"]}',NULL,NULL);
INSERT INTO "item" VALUES(3,'Frankenstein','frankenstein',1818,13,NULL,5,4,'[]','[9, 10]','{"28": 1.0, "27": 0.67, "26": 0.67}','{"author": ["Mary Shelley"]}',NULL,NULL);
INSERT INTO "item" VALUES(4,'Jane Eyre','janeeyre',1847,12,NULL,5,5,'[]','[11, 10]','{"25": 1.0, "24": 0.67, "28": 0.33}','{"author": ["Charlotte Bront\u00eb"]}',NULL,NULL);
INSERT INTO "item" VALUES(5,'Wuthering Heights','wutheringheights',1847,14,NULL,4,4,'[]','[11, 10]','{"25": 1.0, "28": 1.0, "23": 1.0}','{"author": ["Emily Bront\u00eb"]}',NULL,NULL);
INSERT INTO "item" VALUES(6,'Moby-Dick','mobydick',1851,15,NULL,4,3,'["The Whale"]','[8, 10]','{"22": 1.0, "29": 1.0, "23": 1.0}','{"author": ["Herman Melville"]}',NULL,NULL);
INSERT INTO "item" VALUES(7,'Alice''s Adventures in Wonderland','alicesadventuresinwonderland',1865,6,NULL,5,4,'["Alice in Wonderland"]','[7, 10]','{"21": 1.0, "32": 0.67}','{"author": ["Lewis Carroll"]}',NULL,NULL);
INSERT INTO "item" VALUES(8,'Crime and Punishment','crimeandpunishment',1866,16,NULL,4,5,'[]','[6, 10]','{"28": 1.0, "20": 1.0, "29": 0.67}','{"author": ["Fyodor Dostoevsky"]}',NULL,NULL);
INSERT INTO "item" VALUES(9,'Little Women','littlewomen',1868,9,NULL,4,4,'[]','[10]','{"31": 1.0, "24": 1.0, "26": 0.33}','{"author": ["Louisa May Alcott"]}',NULL,NULL);
INSERT INTO "item" VALUES(10,'Treasure Island','treasureisland',1883,9,NULL,4,4,'[]','[8, 10]','{"22": 1.0, "19": 0.67}','{"author": ["Robert Louis Stevenson"]}',NULL,NULL);
INSERT INTO "item" VALUES(11,'Dracula','dracula',1897,14,NULL,4,4,'[]','[9, 10]','{"25": 1.0, "28": 0.67, "19": 0.67}','{"author": ["Bram Stoker"]}',NULL,NULL);
INSERT INTO "item" VALUES(12,'The Hound of the Baskervilles','houndofthebaskervilles',1902,11,NULL,4,4,'[]','[6, 10]','{"18": 1.0, "25": 0.67, "19": 0.67}','{"author": ["Arthur Conan Doyle"]}',NULL,NULL);
INSERT INTO "item" VALUES(13,'The Wind in the Willows','windinthewillows',1908,6,NULL,4,4,'[]','[7, 10]','{"17": 1.0, "16": 1.0, "15": 1.0}','{"author": ["Kenneth Grahame"]}',NULL,NULL);
INSERT INTO "item" VALUES(14,'The Great Gatsby','greatgatsby',1925,14,NULL,5,4,'[]','[10]','{"30": 1.0, "26": 0.67}','{"author": ["F. Scott Fitzgerald"]}',NULL,NULL);
INSERT INTO "item" VALUES(15,'Winnie-the-Pooh','winniethepooh',1926,3,NULL,5,5,'[]','[7, 10]','{"17": 1.0, "16": 1.0, "21": 1.0}','{"author": ["A. A. Milne"]}',NULL,NULL);
INSERT INTO "item" VALUES(16,'Murder on the Orient Express','murderontheorientexpress',1934,12,NULL,4,4,'[]','[6]','{"18": 1.0, "14": 1.0}','{"author": ["Agatha Christie"]}',NULL,NULL);
INSERT INTO "item" VALUES(17,'The Hobbit','hobbit',1937,8,NULL,5,5,'[]','[7, 8]','{"13": 1.0, "15": 0.67, "21": 0.33}','{"author": ["J. R. R. Tolkien"]}',NULL,NULL);
INSERT INTO "item" VALUES(18,'Rebecca','rebecca',1938,14,NULL,3,5,'[]','[11, 6]','{"25": 1.0, "14": 0.67, "19": 0.67}','{"author": ["Daphne du Maurier"]}',NULL,NULL);
INSERT INTO "item" VALUES(19,'Pippi Longstocking','pippilongstocking',1945,5,NULL,4,4,'[]','[5]','{"21": 1.0, "15": 0.67}','{"author": ["Astrid Lindgren"]}',NULL,NULL);
INSERT INTO "item" VALUES(20,'Nineteen Eighty-Four','19eighty4',1949,15,NULL,5,5,'["1984"]','[4, 10]','{"12": 1.0, "28": 1.0, "20": 0.67}','{"author": ["George Orwell"]}',NULL,NULL);
INSERT INTO "item" VALUES(21,'Charlotte''s Web','charlottesweb',1952,6,NULL,5,5,'[]','[7]','{"17": 1.0, "15": 1.0, "26": 0.67}','{"author": ["E. B. White"]}',NULL,NULL);
INSERT INTO "item" VALUES(22,'Things Fall Apart','thingsfallapart',1958,14,NULL,3,4,'[]','[10]','{"30": 1.0, "31": 0.67, "26": 1.0}','{"author": ["Chinua Achebe"]}',NULL,NULL);
INSERT INTO "item" VALUES(23,'Dune','dune',1965,14,NULL,4,5,'[]','[4, 8]','{"13": 0.67, "20": 0.67, "29": 0.33}','{"author": ["Frank Herbert"]}',NULL,NULL);
INSERT INTO "item" VALUES(24,'One Hundred Years of Solitude','1hundredyearsofsolitude',1967,16,NULL,4,4,'["Cien a\u00f1os de soledad"]','[7, 10]','{"31": 1.0, "21": 0.67, "29": 0.67}','{"author": ["Gabriel Garc\u00eda M\u00e1rquez"]}',NULL,NULL);
INSERT INTO "item" VALUES(25,'The Left Hand of Darkness','lefthandofdarkness',1969,15,NULL,3,4,'[]','[4]','{"30": 1.0, "20": 1.0, "15": 0.67}','{"author": ["Ursula K. Le Guin"]}',NULL,NULL);
INSERT INTO "item" VALUES(26,'The Hitchhiker''s Guide to the Galaxy','hitchhikersguidetothegalaxy',1979,12,NULL,5,5,'[]','[4, 5]','{"32": 1.0, "21": 1.0}','{"author": ["Douglas Adams"]}',NULL,NULL);
INSERT INTO "item" VALUES(27,'The Handmaid''s Tale','handmaidstale',1985,16,NULL,4,4,'[]','[4]','{"12": 1.0, "28": 1.0, "30": 1.0}','{"author": ["Margaret Atwood"]}',NULL,NULL);
INSERT INTO "item" VALUES(28,'Matilda','matilda',1988,6,NULL,5,5,'[]','[7, 5]','{"32": 0.67, "23": 0.67, "24": 0.67}','{"author": ["Roald Dahl"]}',NULL,NULL);
INSERT INTO "item" VALUES(29,'The Remains of the Day','remainsoftheday',1989,15,NULL,3,5,'[]','[11]','{"29": 1.0, "26": 0.67, "30": 0.67}','{"author": ["Kazuo Ishiguro"]}',NULL,NULL);
INSERT INTO "item" VALUES(30,'Gone Girl','gonegirl',2012,17,NULL,4,4,'[]','[6]','{"14": 1.0, "19": 1.0, "28": 0.67}','{"author": ["Gillian Flynn"]}',NULL,NULL);
INSERT INTO "item" VALUES(31,'Nowhere Much','nowheremuch',NULL,NULL,NULL,NULL,NULL,'[]','[]','{}','{}',1,NULL);
INSERT INTO "item" VALUES(32,'Jane Eyre','janeeyre',1990,NULL,NULL,NULL,NULL,'[]','[]','{}','{}',2,NULL);
INSERT INTO "item" VALUES(33,'Pride Prejudic','prideprejudic',NULL,NULL,NULL,NULL,NULL,'[]','[]','{}','{}',2,NULL);
CREATE TABLE itemkey (
	"key" VARCHAR NOT NULL,
	item_id INTEGER NOT NULL,
	CONSTRAINT pk_itemkey PRIMARY KEY ("key"),
	CONSTRAINT fk_itemkey_item_id FOREIGN KEY(item_id) REFERENCES item (id) ON DELETE CASCADE
);
INSERT INTO "itemkey" VALUES('pack:1',1);
INSERT INTO "itemkey" VALUES('pack:2',2);
INSERT INTO "itemkey" VALUES('pack:3',3);
INSERT INTO "itemkey" VALUES('pack:4',4);
INSERT INTO "itemkey" VALUES('pack:5',5);
INSERT INTO "itemkey" VALUES('pack:6',6);
INSERT INTO "itemkey" VALUES('pack:7',7);
INSERT INTO "itemkey" VALUES('pack:8',8);
INSERT INTO "itemkey" VALUES('pack:9',9);
INSERT INTO "itemkey" VALUES('pack:10',10);
INSERT INTO "itemkey" VALUES('pack:11',11);
INSERT INTO "itemkey" VALUES('pack:12',12);
INSERT INTO "itemkey" VALUES('pack:13',13);
INSERT INTO "itemkey" VALUES('pack:14',14);
INSERT INTO "itemkey" VALUES('pack:15',15);
INSERT INTO "itemkey" VALUES('pack:16',16);
INSERT INTO "itemkey" VALUES('pack:17',17);
INSERT INTO "itemkey" VALUES('pack:18',18);
INSERT INTO "itemkey" VALUES('pack:19',19);
INSERT INTO "itemkey" VALUES('pack:20',20);
INSERT INTO "itemkey" VALUES('pack:21',21);
INSERT INTO "itemkey" VALUES('pack:22',22);
INSERT INTO "itemkey" VALUES('pack:23',23);
INSERT INTO "itemkey" VALUES('pack:24',24);
INSERT INTO "itemkey" VALUES('pack:25',25);
INSERT INTO "itemkey" VALUES('pack:26',26);
INSERT INTO "itemkey" VALUES('pack:27',27);
INSERT INTO "itemkey" VALUES('pack:28',28);
INSERT INTO "itemkey" VALUES('pack:29',29);
INSERT INTO "itemkey" VALUES('pack:30',30);
CREATE TABLE listing (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	member_id INTEGER,
	group_id INTEGER,
	thread BIGINT,
	digest_id INTEGER,
	request VARCHAR NOT NULL,
	items JSON NOT NULL,
	passed JSON NOT NULL,
	winner INTEGER,
	follow_up_at DATETIME,
	made_at DATETIME NOT NULL,
	CONSTRAINT fk_listing_group_id FOREIGN KEY(group_id) REFERENCES group_chat (id) ON DELETE CASCADE,
	CONSTRAINT fk_listing_member_id FOREIGN KEY(member_id) REFERENCES member (id) ON DELETE CASCADE
);
INSERT INTO "listing" VALUES(1,1,NULL,NULL,NULL,'{}','[26, 21, 1, 20, 7]','[]',NULL,NULL,'2027-01-06 12:00:02.000000');
INSERT INTO "listing" VALUES(2,2,NULL,NULL,NULL,'{}','[26, 21, 1, 20, 7]','[]',NULL,NULL,'2027-01-06 12:00:04.000000');
INSERT INTO "listing" VALUES(3,1,NULL,NULL,NULL,'{}','[1, 4, 2, 7, 20]','[]',NULL,NULL,'2027-01-06 12:00:14.000000');
INSERT INTO "listing" VALUES(4,2,NULL,NULL,NULL,'{}','[1, 4, 3, 7, 15]','[]',NULL,NULL,'2027-01-06 12:00:20.000000');
INSERT INTO "listing" VALUES(5,NULL,1,NULL,NULL,'{}','[1, 4, 20, 7, 15]','[]',NULL,NULL,'2027-01-06 12:00:26.000000');
CREATE TABLE lookup (
	item_id INTEGER NOT NULL,
	member_id INTEGER NOT NULL,
	due_at DATETIME NOT NULL,
	attempts INTEGER NOT NULL,
	CONSTRAINT pk_lookup PRIMARY KEY (item_id),
	CONSTRAINT fk_lookup_item_id FOREIGN KEY(item_id) REFERENCES item (id) ON DELETE CASCADE,
	CONSTRAINT fk_lookup_member_id FOREIGN KEY(member_id) REFERENCES member (id) ON DELETE CASCADE
);
INSERT INTO "lookup" VALUES(31,1,'2027-01-06 12:00:00.000000',0);
CREATE TABLE mark (
	member_id INTEGER NOT NULL,
	item_id INTEGER NOT NULL,
	kind VARCHAR NOT NULL,
	marked_at DATETIME NOT NULL,
	CONSTRAINT pk_mark PRIMARY KEY (member_id, item_id, kind),
	CONSTRAINT fk_mark_item_id FOREIGN KEY(item_id) REFERENCES item (id) ON DELETE CASCADE,
	CONSTRAINT fk_mark_member_id FOREIGN KEY(member_id) REFERENCES member (id) ON DELETE CASCADE
);
INSERT INTO "mark" VALUES(1,2,'watchlist','2027-01-06 12:00:08.000000');
CREATE TABLE matchoffer (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	member_id INTEGER NOT NULL,
	group_id INTEGER NOT NULL,
	CONSTRAINT fk_matchoffer_group_id FOREIGN KEY(group_id) REFERENCES group_chat (id) ON DELETE CASCADE,
	CONSTRAINT fk_matchoffer_member_id FOREIGN KEY(member_id) REFERENCES member (id) ON DELETE CASCADE
);
INSERT INTO "matchoffer" VALUES(1,1,1);
CREATE TABLE member (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	account BIGINT,
	name VARCHAR NOT NULL,
	role VARCHAR NOT NULL,
	zone VARCHAR NOT NULL,
	child_age INTEGER,
	revision INTEGER NOT NULL,
	joined_at DATETIME NOT NULL,
	CONSTRAINT uq_member_account UNIQUE (account)
);
INSERT INTO "member" VALUES(1,5000000000,'Olga','owner','Europe/Berlin',NULL,1880505789,'2027-01-06 12:00:02.000000');
INSERT INTO "member" VALUES(2,5000000003,'Ann','member','',NULL,1432951889,'2027-01-06 12:00:04.000000');
CREATE TABLE meta (
	"key" VARCHAR NOT NULL,
	value VARCHAR NOT NULL,
	CONSTRAINT pk_meta PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('lock:catalog','');
INSERT INTO "meta" VALUES('prior','2d0d116a2397a5ec');
INSERT INTO "meta" VALUES('shelf','296001d7a6b8c744');
INSERT INTO "meta" VALUES('domain','{"noun":"book","verb":"read","nouns":"books","done":"read","criteria":["plot","characters","prose"],"contexts":{"holiday":[],"book club":[],"kids":[]},"children":"kids","company":"","example":"Emma","night":"together","other_words":[],"items":["items.csv"],"ratings":"","key_prefix":"","starter":"","features":[],"synonyms":{},"asks":{},"related":{},"warnings":[],"showcases":{},"age_floors":{},"age_caps":{},"people":["author"],"nicknames":{},"facts":{},"page":"","links":{},"wikidata":false,"letterboxd":false}');
INSERT INTO "meta" VALUES('pack','books:ddfb4538f435194a:True');
INSERT INTO "meta" VALUES('vocabulary','c1aa9afb19fcc774');
INSERT INTO "meta" VALUES('catalog','94a4ef72bdbb7b16');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	chat BIGINT NOT NULL,
	account BIGINT,
	worker VARCHAR NOT NULL,
	message VARCHAR NOT NULL
);
INSERT INTO "outbox" VALUES(1,5000000003,5000000003,'gone','{"chat":5000000003,"text":"Hello","buttons":[],"bold":[],"thread":null,"replaces":null,"preview":"","file":null,"chart":null}');
CREATE TABLE presence (
	group_id INTEGER NOT NULL,
	member_id INTEGER NOT NULL,
	losses FLOAT NOT NULL,
	CONSTRAINT pk_presence PRIMARY KEY (group_id, member_id),
	CONSTRAINT fk_presence_group_id FOREIGN KEY(group_id) REFERENCES group_chat (id) ON DELETE CASCADE,
	CONSTRAINT fk_presence_member_id FOREIGN KEY(member_id) REFERENCES member (id) ON DELETE CASCADE
);
INSERT INTO "presence" VALUES(1,1,0.0);
CREATE TABLE rating (
	id INTEGER NOT NULL,
	member_id INTEGER NOT NULL,
	item_id INTEGER NOT NULL,
	context VARCHAR NOT NULL,
	overall FLOAT NOT NULL,
	features JSON NOT NULL,
	rated_at DATETIME NOT NULL,
	CONSTRAINT pk_rating PRIMARY KEY (id),
	CONSTRAINT ck_rating_scale CHECK (overall BETWEEN 1 AND 10),
	CONSTRAINT fk_rating_item_id FOREIGN KEY(item_id) REFERENCES item (id) ON DELETE CASCADE,
	CONSTRAINT fk_rating_member_id FOREIGN KEY(member_id) REFERENCES member (id) ON DELETE CASCADE,
	CONSTRAINT uq_rating_member_id UNIQUE (member_id, item_id, context)
);
INSERT INTO "rating" VALUES(1,1,3,'',9.0,'{"25": 3.0}','2027-01-06 12:00:06.000000');
INSERT INTO "rating" VALUES(2,1,31,'',7.0,'{}','2027-01-06 12:00:18.000000');
INSERT INTO "rating" VALUES(3,2,2,'',7.0,'{}','1970-01-01 00:00:00.000000');
INSERT INTO "rating" VALUES(4,2,32,'',8.0,'{}','1970-01-01 00:00:00.000000');
INSERT INTO "rating" VALUES(5,2,33,'',6.0,'{}','1970-01-01 00:00:00.000000');
CREATE TABLE worker (
	name VARCHAR NOT NULL,
	seen_at DATETIME NOT NULL,
	CONSTRAINT pk_worker PRIMARY KEY (name)
);
INSERT INTO "worker" VALUES('gone','2027-01-06 12:00:32.000000');
CREATE INDEX ix_inbox_lane ON inbox (lane, id) WHERE lane IS NOT NULL;
CREATE INDEX ix_inbox_received_at ON inbox (received_at);
CREATE INDEX ix_outbox_chat ON outbox (chat);
CREATE INDEX ix_change_member_id ON change (member_id);
CREATE INDEX ix_dialog_member_id ON dialog (member_id);
CREATE INDEX ix_digest_due_at ON digest (due_at);
CREATE INDEX ix_digest_group_id ON digest (group_id);
CREATE INDEX ix_digest_member_id ON digest (member_id);
CREATE INDEX ix_feature_member_id ON feature (member_id);
CREATE INDEX ix_feature_merged_into ON feature (merged_into);
CREATE INDEX ix_item_member_id ON item (member_id);
CREATE INDEX ix_item_merged_into ON item (merged_into);
CREATE INDEX ix_item_name_key ON item (name_key);
CREATE INDEX ix_listing_follow_up_at ON listing (follow_up_at);
CREATE INDEX ix_listing_group_id ON listing (group_id);
CREATE INDEX ix_listing_member_id ON listing (member_id);
CREATE INDEX ix_matchoffer_group_id ON matchoffer (group_id);
CREATE INDEX ix_matchoffer_member_id ON matchoffer (member_id);
CREATE INDEX ix_presence_group_id ON presence (group_id);
CREATE INDEX ix_presence_member_id ON presence (member_id);
CREATE INDEX ix_attendance_listing_id ON attendance (listing_id);
CREATE INDEX ix_attendance_member_id ON attendance (member_id);
CREATE INDEX ix_doubt_change_id ON doubt (change_id);
CREATE INDEX ix_doubt_member_id ON doubt (member_id);
CREATE INDEX ix_itemkey_item_id ON itemkey (item_id);
CREATE INDEX ix_lookup_item_id ON lookup (item_id);
CREATE INDEX ix_lookup_member_id ON lookup (member_id);
CREATE INDEX ix_mark_item_id ON mark (item_id);
CREATE INDEX ix_mark_member_id ON mark (member_id);
CREATE INDEX ix_rating_item_id ON rating (item_id);
CREATE INDEX ix_rating_member_id ON rating (member_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('feature',32);
INSERT INTO "sqlite_sequence" VALUES('item',33);
INSERT INTO "sqlite_sequence" VALUES('member',2);
INSERT INTO "sqlite_sequence" VALUES('listing',5);
INSERT INTO "sqlite_sequence" VALUES('change',4);
INSERT INTO "sqlite_sequence" VALUES('digest',1);
INSERT INTO "sqlite_sequence" VALUES('matchoffer',1);
INSERT INTO "sqlite_sequence" VALUES('outbox',1);
INSERT INTO "sqlite_sequence" VALUES('doubt',1);
COMMIT;
