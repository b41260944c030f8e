version: 2
models:
- name: awold_vacancies_by_town
  description: Vacancy survey with towns
  columns:
  - name: year
    description: year
  - name: trade_code
    description: trade code
  - name: trade
    description: trade
  - name: area_code
    description: area code
  - name: area_name
    description: area name
  - name: town_code
    description: town code
  - name: catchment_code
    description: catchment code
  - name: catchment
    description: catchment
  - name: vacancies
    description: vacancies
