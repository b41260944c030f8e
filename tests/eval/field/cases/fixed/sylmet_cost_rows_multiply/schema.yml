version: 2
models:
- name: sylmet_medium_overview
  description: Report view of what each medium brought in against its cost.
  columns:
  - name: credit_method
    description: How credit is shared out (e.g. first contact)
  - name: medium
    description: The medium being judged
  - name: enrolments_touched
    description: Enrolments whose journey includes the medium
  - name: cost
    description: Money put into the medium
  - name: credited_value
    description: Enrolment value credited to the medium
  - name: return_on_cost
    description: Credited value over cost
