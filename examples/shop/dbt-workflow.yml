domain: ecommerce
