-- A backup is the database of 1-club.sql, with these additions.
PRAGMA application_id = 1415668341;
CREATE TABLE files (name TEXT PRIMARY KEY, modified INTEGER, contents BLOB);
INSERT INTO files VALUES('kiosk/AAAAAA/games/20261225-0300-2de5808828da.save',1798219800000000000,CAST('tabuleiro-save 1' || char(10) || 'game mais-ou-menos' || char(10) || 'options -a -r -o -s3' || char(10) || 'position 1 2 3/4 5+ ./7 8 9' || char(10) || 'moves e d f' || char(10) || 'end' || char(10) AS BLOB));
