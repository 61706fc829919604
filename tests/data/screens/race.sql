-- A race of Ana's that is over, to be added to stored/1-club.sql.
-- That club owes a guest a game, which would keep its referee running.
DELETE FROM games;
INSERT INTO races VALUES(7,1,'mais-ou-menos','grade-4',3600000,0,1,'over',' -t5 -a --solvable -s105',1800000,1798219800000);
INSERT INTO racers VALUES(7,0,3,' d v e x v s d f f f w e r f d d d w e w w f f f',83470);
INSERT INTO racers VALUES(7,1,1,' d v e x v s d f f f w e r f d d d w e w w f f f',92600);
INSERT INTO racers VALUES(7,2,5,' d v e x v s d f r f e w e v v d x',82508);
INSERT INTO racers VALUES(7,3,2,' d d f e f v f e w s v x',54064);
INSERT INTO racers VALUES(7,4,4,' d v r s v',86881);
