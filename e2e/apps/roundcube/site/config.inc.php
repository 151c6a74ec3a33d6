<?php
// The ports and the data folder differ on every start, so they come from the environment.
$data = getenv('DATA_FOLDER');
$config = [
    'db_dsnw' => "sqlite:///$data/roundcube.db",
    'temp_dir' => $data,
    'log_dir' => $data,
    'imap_host' => '127.0.0.1:' . getenv('IMAP_PORT'),
    'smtp_host' => '127.0.0.1:' . getenv('SMTP_PORT'),
    'smtp_user' => '',
    'smtp_pass' => '',
    'mail_domain' => 'example.test',
    'des_key' => 'only-for-these-errands!!',
    'plugins' => [],
    'enable_spellcheck' => false,
];
