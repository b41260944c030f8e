version: 2
models:
- name: iysto_daily_fuel_stock
  description: Daily change and running total of each fuel held at the depot, in litres
    and in money.
  columns:
  - name: fuel
    description: The fuel.
    tests:
    - not_null
  - name: stock_date
    description: The day.
    tests:
    - not_null
  - name: price
    description: Price of a litre that day.
    tests:
    - not_null
  - name: net_litres
    description: Deliveries less issues for the day.
  - name: running_litres
    description: Running total of litres held.
  - name: running_value
    description: The running total at the day's price.
