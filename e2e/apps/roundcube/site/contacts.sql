INSERT INTO users (user_id, username, mail_host, language) VALUES (1, 'ada', '127.0.0.1', 'en_US');
INSERT INTO identities (user_id, standard, name, email) VALUES (1, 1, 'Ada', 'ada@example.test');
INSERT INTO contacts (user_id, name, firstname, surname, email, words) VALUES
  (1, 'Grace Hopper', 'Grace', 'Hopper', 'grace@example.test', ' grace hopper grace@example.test'),
  (1, 'Linus Berg', 'Linus', 'Berg', 'linus@example.test', ' linus berg linus@example.test');
