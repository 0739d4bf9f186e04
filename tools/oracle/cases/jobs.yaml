no restartPolicy:
  base: Job
  set:
    pod.restartPolicy: null
  answer:
    errors:
      - spec.template.spec.restartPolicy Required
a name of 63 characters:
  base: Job
  set:
    metadata.name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  answer:
    stored:
      metadata.labels[batch.kubernetes.io/job-name]: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
      metadata.labels.job-name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
      spec.template.metadata.labels[batch.kubernetes.io/job-name]: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
      spec.template.metadata.labels.job-name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
a name of 64 characters:
  base: Job
  set:
    metadata.name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  answer:
    errors:
      - spec.template.labels Invalid
a name of 64 characters with template labels:
  base: Job
  set:
    metadata.name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
    spec.template.metadata.labels: {a: b}
  answer:
    errors:
      - metadata.labels Invalid
      - spec.template.labels Invalid
an Indexed name of 61 characters:
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 5
    metadata.name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  answer:
    stored:
      metadata.labels[batch.kubernetes.io/job-name]: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
      metadata.labels.job-name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
      spec.template.metadata.labels[batch.kubernetes.io/job-name]: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
      spec.template.metadata.labels.job-name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
an Indexed name of 62 characters:
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 5
    metadata.name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  answer:
    errors:
      - metadata.name Invalid
a selector of its own:
  base: Job
  set:
    spec.selector: {matchLabels: {app: web}}
  answer:
    errors:
      - spec.selector Invalid
      - spec.template.metadata.labels Invalid
a manual selector:
  base: Job
  set:
    spec.selector: {matchLabels: {app: web}}
    spec.manualSelector: true
    spec.template.metadata.labels: {app: web}
  answer:
    stored:
      metadata.labels[batch.kubernetes.io/job-name]: null
      metadata.labels.job-name: null
      spec.template.metadata.labels[batch.kubernetes.io/job-name]: null
      spec.template.metadata.labels.job-name: null
      metadata.labels.app: web
a job-name label of its own:
  base: Job
  set:
    spec.template.metadata.labels: {job-name: other}
  answer:
    errors:
      - spec.template.metadata.labels[job-name] Invalid
a limit per index without indexes:
  base: Job
  set:
    spec.backoffLimitPerIndex: 1
  answer:
    errors:
      - spec.backoffLimitPerIndex Invalid
maxFailedIndexes 5 of 5:
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 5
    spec.backoffLimitPerIndex: 1
    spec.maxFailedIndexes: 5
  answer:
    stored:
      spec.backoffLimit: 2147483647
maxFailedIndexes 6 of 5:
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 5
    spec.backoffLimitPerIndex: 1
    spec.maxFailedIndexes: 6
  answer:
    errors:
      - spec.maxFailedIndexes Invalid
a limit per index with 100000 completions:
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 100000
    spec.backoffLimitPerIndex: 1
    spec.parallelism: 10001
  answer:
    stored:
      spec.backoffLimit: 2147483647
a limit per index with 100001 completions:
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 100001
    spec.backoffLimitPerIndex: 1
    spec.parallelism: 10001
  answer:
    errors:
      - spec.maxFailedIndexes Required
      - spec.parallelism Invalid
very many indexes:
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 100001
    spec.parallelism: 10001
  answer:
    warnings:
      - spec
'the success rule [{"succeededIndexes": "0,2-4"}]':
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 5
    spec.successPolicy.rules: [{succeededIndexes: '0,2-4'}]
  answer: {}
'the success rule [{"succeededIndexes": "2-5"}]':
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 5
    spec.successPolicy.rules: [{succeededIndexes: '2-5'}]
  answer:
    errors:
      - spec.successPolicy.rules[0].succeededIndexes Invalid
'the success rule [{"succeededIndexes": "2-2"}]':
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 5
    spec.successPolicy.rules: [{succeededIndexes: '2-2'}]
  answer:
    errors:
      - spec.successPolicy.rules[0].succeededIndexes Invalid
'the success rule [{"succeededIndexes": "3,1"}]':
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 5
    spec.successPolicy.rules: [{succeededIndexes: '3,1'}]
  answer:
    errors:
      - spec.successPolicy.rules[0].succeededIndexes Invalid
'the success rule [{"succeededIndexes": ""}]':
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 5
    spec.successPolicy.rules: [{succeededIndexes: ''}]
  answer: {}
'the success rule [{"succeededIndexes": "1-2", "succeededCount": 2}]':
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 5
    spec.successPolicy.rules: [{succeededIndexes: '1-2', succeededCount: 2}]
  answer: {}
'the success rule [{"succeededIndexes": "1-2", "succeededCount": 3}]':
  base: Job
  set:
    spec.completionMode: Indexed
    spec.completions: 5
    spec.successPolicy.rules: [{succeededIndexes: '1-2', succeededCount: 3}]
  answer:
    errors:
      - spec.successPolicy.rules[0].succeededCount Invalid
'the exit codes [1, 2]':
  base: Job
  set:
    spec.podFailurePolicy.rules: [{action: FailJob, onExitCodes: {operator: In, values: [1, 2]}}]
  answer:
    stored:
      spec.podReplacementPolicy: Failed
'the exit codes [2, 1]':
  base: Job
  set:
    spec.podFailurePolicy.rules: [{action: FailJob, onExitCodes: {operator: In, values: [2, 1]}}]
  answer:
    errors:
      - spec.podFailurePolicy.rules[0].onExitCodes.values Invalid
'the exit codes [0, 0]':
  base: Job
  set:
    spec.podFailurePolicy.rules: [{action: FailJob, onExitCodes: {operator: In, values: [0, 0]}}]
  answer:
    errors:
      - spec.podFailurePolicy.rules[0].onExitCodes.values[0] Invalid
      - spec.podFailurePolicy.rules[0].onExitCodes.values[1] Duplicate
      - spec.podFailurePolicy.rules[0].onExitCodes.values[1] Invalid
'the exit codes []':
  base: Job
  set:
    spec.podFailurePolicy.rules: [{action: FailJob, onExitCodes: {operator: In, values: []}}]
  answer:
    errors:
      - spec.podFailurePolicy.rules[0].onExitCodes.values Invalid
a failure policy with OnFailure and early replacement:
  base: Job
  set:
    spec.podFailurePolicy: {rules: []}
    pod.restartPolicy: OnFailure
    spec.podReplacementPolicy: TerminatingOrFailed
  answer:
    errors:
      - spec.podReplacementPolicy NotSupported
      - spec.template.spec.restartPolicy Invalid
the schedule 59 23 31 DEC sat:
  base: CronJob
  set:
    spec.schedule: '59 23 31 DEC sat'
  answer: {}
'the schedule 60 * * * *':
  base: CronJob
  set:
    spec.schedule: '60 * * * *'
  answer:
    errors:
      - spec.schedule Invalid
'the schedule * * 0 * *':
  base: CronJob
  set:
    spec.schedule: '* * 0 * *'
  answer:
    errors:
      - spec.schedule Invalid
'the schedule * * * * 7':
  base: CronJob
  set:
    spec.schedule: '* * * * 7'
  answer:
    errors:
      - spec.schedule Invalid
'the schedule * * * *':
  base: CronJob
  set:
    spec.schedule: '* * * *'
  answer:
    errors:
      - spec.schedule Invalid
'the schedule * * * * * *':
  base: CronJob
  set:
    spec.schedule: '* * * * * *'
  answer:
    errors:
      - spec.schedule Invalid
'the schedule 5/15 ? * * *':
  base: CronJob
  set:
    spec.schedule: '5/15 ? * * *'
  answer: {}
'the schedule */0 * * * *':
  base: CronJob
  set:
    spec.schedule: '*/0 * * * *'
  answer:
    errors:
      - spec.schedule Invalid
'the schedule 5-1 * * * *':
  base: CronJob
  set:
    spec.schedule: '5-1 * * * *'
  answer:
    errors:
      - spec.schedule Invalid
'the schedule *-9 , +1 * *':
  base: CronJob
  set:
    spec.schedule: '*-9 , +1 * *'
  answer: {}
'the schedule 1-2-3 * * * *':
  base: CronJob
  set:
    spec.schedule: '1-2-3 * * * *'
  answer:
    errors:
      - spec.schedule Invalid
'the schedule 0 0 L * *':
  base: CronJob
  set:
    spec.schedule: '0 0 L * *'
  answer:
    errors:
      - spec.schedule Invalid
'the schedule @daily':
  base: CronJob
  set:
    spec.schedule: '@daily'
  answer: {}
'the schedule @reboot':
  base: CronJob
  set:
    spec.schedule: '@reboot'
  answer:
    errors:
      - spec.schedule Invalid
'the schedule @every 1h30m':
  base: CronJob
  set:
    spec.schedule: '@every 1h30m'
  answer: {}
'the schedule @every 1d':
  base: CronJob
  set:
    spec.schedule: '@every 1d'
  answer:
    errors:
      - spec.schedule Invalid
'the schedule @every 0':
  base: CronJob
  set:
    spec.schedule: '@every 0'
  answer: {}
'the schedule  @daily':
  base: CronJob
  set:
    spec.schedule: ' @daily'
  answer:
    errors:
      - spec.schedule Invalid
'the schedule CRON_TZ=UTC 0 0 * * *':
  base: CronJob
  set:
    spec.schedule: 'CRON_TZ=UTC 0 0 * * *'
  answer:
    errors:
      - spec.schedule Invalid
'the time zone Asia/Kolkata':
  base: CronJob
  set:
    spec.timeZone: Asia/Kolkata
  answer: {}
'the time zone Etc/GMT+5':
  base: CronJob
  set:
    spec.timeZone: 'Etc/GMT+5'
  answer: {}
'the time zone US/Eastern':
  base: CronJob
  set:
    spec.timeZone: US/Eastern
  answer: {}
the time zone utc:
  base: CronJob
  set:
    spec.timeZone: utc
  answer:
    errors:
      - spec.timeZone Invalid
the time zone PST:
  base: CronJob
  set:
    spec.timeZone: PST
  answer:
    errors:
      - spec.timeZone Invalid
the time zone Local:
  base: CronJob
  set:
    spec.timeZone: Local
  answer:
    errors:
      - spec.timeZone Invalid
'the time zone +01:00':
  base: CronJob
  set:
    spec.timeZone: '+01:00'
  answer:
    errors:
      - spec.timeZone Invalid
'the time zone ""':
  base: CronJob
  set:
    spec.timeZone: ''
  answer:
    errors:
      - spec.timeZone Invalid
a CronJob name of 52 characters:
  base: CronJob
  set:
    metadata.name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  answer: {}
a CronJob name of 53 characters:
  base: CronJob
  set:
    metadata.name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  answer:
    errors:
      - metadata.name Invalid
a selector in a CronJob:
  base: CronJob
  set:
    spec.jobTemplate.spec.selector: {matchLabels: {app: web}}
    spec.jobTemplate.spec.manualSelector: true
  answer:
    errors:
      - spec.jobTemplate.spec.manualSelector NotSupported
      - spec.jobTemplate.spec.selector Invalid
